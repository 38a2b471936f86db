// Scenes that the real program must refuse, with exit status 1 and a message.
#pragma once

typedef struct {
    const char *directives; // come first in a.cu, each line without its "// wg: "
    const char *words;      // in the message
    int line;               // that it names; 0 for any or none
} test_refusal;

// Writes a.cu: the directives, and then a kernel `k` with the arguments pixels, width, height,
// `float *data`, `cudaTextureObject_t photo` and `int count`. Unless the directives say otherwise,
// `data` has 4 elements and `count` is a param of 4.
void test_write_plain_scene(const char *directives);
// Tells all that are not refused so, and then fails.
void test_require_refusals(const test_refusal *cases, int count);
