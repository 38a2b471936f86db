// wg_source_read on a text, for the tests that look at what it keeps. Memory is test_arena's.
#pragma once

#include "scene/source.h"
#include "support/test.h"

// The path defaults to "scene.cu".
wg_source test_source_with(wg_source_request request);
wg_source test_source(const char *text);
// "file:line: error: message\n". Fails the test if the text is accepted.
const char *test_source_error(const char *text);

// "file:line" of the first `word` in the kept text, as a compiler would count; "" if it is not
// there.
const char *test_source_place(const wg_source *source, const char *word);
const char *test_source_notes(const wg_source *source);
// Parted by " ", with "?" for NULL.
const char *test_join(const wg_strings *strings);

#define REQUIRE_KEPT(source, word) REQUIRE_CONTAINS((source).text, word)
#define REQUIRE_LEFT_OUT(source, word) assert_string_equal(test_source_place(&(source), word), "")
