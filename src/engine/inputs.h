// The files of a program's buffers and textures, in host memory and ready to upload.
#pragma once

#include "scene/plan.h"

typedef struct {
    char *path; // NULL where there is no file
    wg_array array;
    int dimensions;
    uint64_t digest; // of the content
} wg_input;

typedef struct wg_inputs {
    wg_input *buffers, *textures; // numbered as in the plan
} wg_inputs;

wg_inputs *wg_inputs_create(const wg_plan *plan);
void wg_inputs_destroy(wg_inputs *inputs, const wg_plan *plan); // takes NULL
// Reads each file that the plan names and that is not here yet. One that fails leaves its input as
// it was.
bool wg_inputs_update(wg_inputs *inputs, const wg_plan *plan, wg_error *error);

uint64_t wg_digest(uint64_t seed, const unsigned char *bytes, size_t length);
