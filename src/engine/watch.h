// Notices when files are saved, however the editor goes about it. One thread at a time.
#pragma once

#include "base/error.h"

typedef struct wg_watch wg_watch;

wg_watch *wg_watch_create(void);
void wg_watch_destroy(wg_watch *watch); // takes NULL

// Call before reading the files: changes count from here.
void wg_watch_mark(wg_watch *watch);
// Call after reading them, with all that were read or looked for.
void wg_watch_set(wg_watch *watch, const wg_strings *files);
// Whether a save was finished. Returns early, and false, once `interrupt` can be read.
bool wg_watch_wait(wg_watch *watch, int interrupt, double seconds);
