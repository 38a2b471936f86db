#pragma once

// Seconds on a clock that never steps, from an arbitrary start that all processes share.
double wg_now(void);
void wg_sleep(double seconds);
