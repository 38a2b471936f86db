// Compiled scenes, kept by a hash of all that went into them. Several programs may share the cache.
#pragma once

#include "base/error.h"

enum { WG_CPU_CACHE_BYTES = 64 << 20 };

// Zeroed is the key of nothing.
typedef struct {
    __extension__ unsigned __int128 hash;
} wg_cache_key;

void wg_cache_key_add(wg_cache_key *key, const char *text);
// Adds when a file, or each file in a folder, was last changed. Nothing if there is no such path.
void wg_cache_key_add_path(wg_cache_key *key, const char *path);

typedef struct {
    const char *folder, *path;
    const char *draft; // an empty file beside `path`, after wg_cache_begin
} wg_cache_entry;

bool wg_cache_locate(wg_arena *arena, wg_cache_key key, wg_cache_entry *entry, wg_error *error);
// A descriptor, which outlives the entry, or -1 if it is missing or damaged.
int wg_cache_open(const wg_cache_entry *entry);
bool wg_cache_begin(wg_arena *arena, wg_cache_entry *entry, wg_error *error);
// Either renames the draft into place, and drops the entries unused for longest, or removes it.
void wg_cache_end(const wg_cache_entry *entry, bool keep);
