// Where exported frames go. They are encoded on other threads, in order where that matters.
#pragma once

#include "base/array.h"

typedef struct wg_sink wg_sink;

// Whether a sink can be opened on `path`, told before any work is done.
bool wg_sink_check(const char *path, wg_error *error);
wg_sink *wg_sink_open(const char *path, double fps, int64_t frames, wg_error *error);
// A single picture takes only the last frame.
bool wg_sink_takes_all(const wg_sink *sink);

// Gives host memory for one RGBA8 frame of that layout; end passes it on once it is filled.
// An earlier frame's failure shows in a later call.
unsigned char *wg_sink_begin(wg_sink *sink, const wg_array *layout, wg_error *error);
bool wg_sink_end(wg_sink *sink, int64_t number, wg_error *error);
// Takes NULL. Without `keep` an unfinished video is dropped, and any old file stays.
bool wg_sink_close(wg_sink *sink, bool keep, wg_error *error);
