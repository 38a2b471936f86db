// Values recorded on a real GPU, in tests/recorded/. Each entry of a file is its name, a NUL, a
// 32-bit count and that many 32-bit words, little-endian. To record them anew, run the test on the
// cuda back end with WG_TEST_RECORD set to the folder to write in.
#pragma once

#include "support/random.h"
#include "support/test.h"

typedef struct {
    const char *name;
    const char *new_path; // while recording
    wg_text bytes;
    int mismatches;
} test_recording;

void test_recording_open(test_recording *recording, const char *name);
// Fails the test if anything differed.
void test_recording_close(test_recording *recording);

// With a `tolerance` of 0 the words must be equal. Otherwise they are floats, which may differ by
// that much, or above 1 by that share; a NaN matches only a NaN.
void test_recording_check(test_recording *recording, const char *entry, const uint32_t *words,
                          uint32_t count, double tolerance);
