// Files, paths and the folders that the program uses. Errors name the file.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

// Replaces `out` with the file's bytes. A file over `limit` bytes is refused before it is read.
bool wg_file_read(const char *path, size_t limit, wg_text *out, wg_error *error);
// The same, then wg_text_decode.
bool wg_file_read_text(const char *path, size_t limit, wg_text *out, wg_error *error);
bool wg_file_exists(const char *path);
bool wg_file_is_same(const char *a, const char *b); // false where either is missing
// A number, never 0, that changes whenever one of the files is saved, made or removed.
uint64_t wg_files_stamp(const wg_strings *paths);

// A file written beside its final name and renamed when whole, so a failure leaves the old one.
typedef struct {
    FILE *stream;
    char *path, *temporary; // `temporary` is NULL for a device or pipe, which is written in place
} wg_output;

bool wg_output_open(wg_output *output, const char *path, wg_error *error);
// Each of these ends the output. Commit reports any write that failed before it.
bool wg_output_commit(wg_output *output, wg_error *error);
void wg_output_abandon(wg_output *output);
bool wg_file_write(const char *path, const char *bytes, size_t length, wg_error *error);
// The same, but it fails where the name is taken.
bool wg_file_create(const char *path, const char *bytes, size_t length, wg_error *error);

const char *wg_path_name(const char *path);                    // a/b.cu -> b.cu
const char *wg_path_stem(wg_arena *arena, const char *path);   // a/b.cu -> b
const char *wg_path_folder(wg_arena *arena, const char *path); // a/b.cu -> a; b.cu -> .
// `name` itself when it is absolute or `folder` is ".".
const char *wg_path_join(wg_arena *arena, const char *folder, const char *name);
const char *wg_path_absolute(wg_arena *arena, const char *path);
// `stem` and `ending`, with -2, -3 and so on between them until no file has that name.
const char *wg_path_unused(wg_arena *arena, const char *stem, const char *ending);

// The running program, and a file among its data ("kernels/gallery", "assets/photo.png").
const char *wg_program_path(wg_arena *arena);
const char *wg_data_path(wg_arena *arena, const char *name);

// These folders are made if missing, private to the user. NULL on failure.
const char *wg_cache_folder(wg_arena *arena, wg_error *error);
const char *wg_config_folder(wg_arena *arena, wg_error *error);
// New each time; the caller removes it.
const char *wg_temp_folder(wg_arena *arena, wg_error *error);
// A temporary folder in which all later ones are made, also by forked processes, so that removing
// it removes them. The name lasts until the next call. Only while there is one thread.
const char *wg_temp_nest(void);
bool wg_folder_make(const char *path, wg_error *error); // with its parents
void wg_folder_remove(const char *path);                // with all that is in it
