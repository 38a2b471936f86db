#include "support/recording.h"

#include <math.h>
#include <string.h>

void test_recording_open(test_recording *recording, const char *name)
{
    *recording = (test_recording){.name = name};
    const char *folder = getenv("WG_TEST_RECORD");
    if (folder && test_on_gpu()) {
        recording->new_path = wg_path_join(&test_arena, folder, name);
        return;
    }
    const char *path = wg_path_join(&test_arena, test_source_path("tests/recorded"), name);
    wg_error error;
    REQUIRE_OK(wg_file_read(path, 1 << 20, &recording->bytes, &error), error);
}

void test_recording_close(test_recording *recording)
{
    wg_error error;
    const wg_text *bytes = &recording->bytes;
    if (recording->new_path)
        REQUIRE_OK(wg_file_write(recording->new_path, bytes->data, bytes->length, &error), error);
    wg_text_free(&recording->bytes);
    if (recording->mismatches)
        FAIL("%d values differ from those in %s", recording->mismatches, recording->name);
}

static const char *find_words(const test_recording *recording, const char *entry, uint32_t count)
{
    const char *at = recording->bytes.data, *end = at + recording->bytes.length;
    while (at < end) {
        uint32_t stored;
        const char *words = at + strlen(at) + 1 + sizeof stored;
        memcpy(&stored, words - sizeof stored, sizeof stored);
        if (strcmp(at, entry) == 0 && stored == count)
            return words;
        at = words + stored * sizeof stored;
    }
    FAIL("%s has no entry '%s'", recording->name, entry);
}

static double as_float(uint32_t word)
{
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static bool agree(uint32_t word, uint32_t recorded, double tolerance)
{
    double got = as_float(word), expected = as_float(recorded);
    if (word == recorded || tolerance == 0)
        return word == recorded;
    if (!isfinite(expected))
        return isnan(expected) && isnan(got);
    return fabs(got - expected) <= tolerance * fmax(1, fabs(expected));
}

void test_recording_check(test_recording *recording, const char *entry, const uint32_t *words,
                          uint32_t count, double tolerance)
{
    if (recording->new_path) {
        wg_text_add_bytes(&recording->bytes, entry, strlen(entry) + 1);
        wg_text_add_bytes(&recording->bytes, (const char *)&count, sizeof count);
        wg_text_add_bytes(&recording->bytes, (const char *)words, count * sizeof *words);
        return;
    }
    const char *stored = find_words(recording, entry, count);
    for (uint32_t i = 0, told = 0; i < count; i++) {
        uint32_t recorded;
        memcpy(&recorded, stored + i * sizeof recorded, sizeof recorded);
        if (agree(words[i], recorded, tolerance))
            continue;
        recording->mismatches++;
        if (told++ < 3)
            print_error("%s [%u]: %08x (%g), but the GPU gave %08x (%g)\n", entry, i, words[i],
                        as_float(words[i]), recorded, as_float(recorded));
    }
}
