// Editing a user's .wg file, so that its encoding, byte-order mark and line ends stay as they are.
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *path, *encoding;
    bool has_mark;
    wg_text text; // UTF-8, without the mark
} wg_sidecar;

// A file that does not exist is empty. Free `text` whether or not this succeeds.
bool wg_sidecar_read(wg_sidecar *file, const char *path, wg_error *error);
// Each of `lines` ends with "\n". A file that already ends with them is left as it is.
void wg_sidecar_append(wg_sidecar *file, const char *lines);
// `change` names what was added, for the error when the file's encoding cannot spell it.
bool wg_sidecar_write(const wg_sidecar *file, const char *change, wg_error *error);
