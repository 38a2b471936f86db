// A scene against another setting, a picture, an array or a reference kernel.
#pragma once

#include "app/difference.h"
#include "app/session.h"

typedef struct {
    // What was compared: "pixels" or a buffer. Of several it is the first that differs.
    char name[128];
    bool is_canvas;
    int size[3];
    wg_difference difference; // `count` is 0 when everything agrees
    // Either outcome in a sentence: "c differs from c.csv in 3 of 10 elements; the first is ..."
    char message[1024];
    // The last pass that can write it: its kernel ("" for none), and where that is defined.
    char kernel[256], file[1024];
    int line;
    double seconds[2]; // of a frame's passes: the scene's, and the other's (negative for a file)
} wg_comparison;

// Runs the session's frames from the start, without probes, on both sides of `session->against`,
// and compares within `session->tolerance`. `buffer` names the one thing to compare; NULL takes the
// canvas and the buffers that are shown. A difference is a result; false means that there is none
// to give, as for a file of another size or a reference that does not compile.
bool wg_compare(wg_device *device, const wg_session *session, const char *buffer,
                wg_comparison *comparison, wg_error *error);
