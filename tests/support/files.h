// For tests of the file formats.
#pragma once

#include "base/array.h"
#include "support/test.h"

// Writes a string literal that may hold zero bytes.
#define TEST_WRITE_BYTES(path, literal) test_write_bytes(path, literal, sizeof(literal) - 1)
void test_write_bytes(const char *path, const char *bytes, size_t length);
// Into the same file, where test_write puts a new one in its place.
void test_write_in_place(const char *path, const char *text);

// These arrays live in test_arena.
wg_array test_media_read(const char *path);
wg_array test_media_convert(wg_array from, bool is_picture, wg_array to);
// "WxHxDxC: values", channels side by side.
const char *test_array_text(wg_array array);
// "file:line: error: message", from a read that must fail.
const char *test_media_refusal(const char *path);

// The stdout of a program that must succeed, in test_arena. Skips the test if it is not installed.
wg_text test_tool_output(const char *const *argv);
#define TEST_TOOL(...) test_tool_output((const char *const[]){__VA_ARGS__, NULL})
