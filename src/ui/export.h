// What the Export tab holds.
#pragma once

#include "app/errand.h"

typedef struct {
    int format;        // a row of the table in export.c
    int width, height; // zeros: the canvas's
    double seconds;
    int rate;      // an index of the frame rates
    wg_text sweep; // a param's name; empty for none
    double from, to;
    wg_text path; // as typed; empty: a new name made from the scene's

    wg_errand errand;
    wg_text writing; // the errand's file
} wg_export_form;
