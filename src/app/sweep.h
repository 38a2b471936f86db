// A param that moves in equal steps from the first frame of an export to the last.
#pragma once

#include "app/run.h"

// `sweep` is NAME=FROM:TO, and `fraction` runs from 0 to 1.
bool wg_sweep_apply(wg_run *run, const char *sweep, double fraction, wg_error *error);
