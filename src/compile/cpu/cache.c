#include "compile/cpu/cache.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

typedef struct {
    const char *path;
    struct stat status;
} listed_file;
typedef WG_LIST(listed_file) file_list;

static file_list list_files(wg_arena *arena, const char *folder)
{
    file_list files = {0};
    DIR *listing = opendir(folder);
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        listed_file file = {.path = wg_path_join(arena, folder, entry->d_name)};
        if (stat(file.path, &file.status) == 0 && S_ISREG(file.status.st_mode))
            WG_ARENA_PUSH(arena, files, file);
    }
    if (listing)
        closedir(listing);
    return files;
}

// FNV-1a with 128 bits, whose prime is 2^88 + 0x13b. The NUL keeps "a", "b" apart from "ab".
void wg_cache_key_add(wg_cache_key *key, const char *text)
{
    do {
        key->hash ^= (unsigned char)*text | 0x100;
        key->hash = (key->hash << 88) + key->hash * 0x13b;
    } while (*text++);
}

static void add_status(wg_cache_key *key, const struct stat *status)
{
    char text[96];
    snprintf(text, sizeof text, "%jd %jd.%ld", (intmax_t)status->st_size,
             (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
    wg_cache_key_add(key, text);
}

void wg_cache_key_add_path(wg_cache_key *key, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    add_status(key, &status);
    wg_arena arena = {0};
    file_list files = list_files(&arena, path);
    WG_EACH (listed_file, file, files)
        add_status(key, &file->status);
    wg_arena_free(&arena);
}

bool wg_cache_locate(wg_arena *arena, wg_cache_key key, wg_cache_entry *entry, wg_error *error)
{
    const char *root = wg_cache_folder(arena, error);
    if (!root)
        return false;
    *entry = (wg_cache_entry){.folder = wg_path_join(arena, root, "cpu")};
    entry->path = wg_arena_printf(arena, "%s/%016" PRIx64 "%016" PRIx64 ".so", entry->folder,
                                  (uint64_t)(key.hash >> 64), (uint64_t)key.hash);
    return wg_folder_make(entry->folder, error);
}

// A power cut can leave a file that was renamed before all of it was on the disk.
static bool is_whole(int file)
{
    Elf64_Ehdr header;
    struct stat status;
    return pread(file, &header, sizeof header, 0) == sizeof header && fstat(file, &status) == 0 &&
           memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
           header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr) <= (size_t)status.st_size;
}

int wg_cache_open(const wg_cache_entry *entry)
{
    int file = open(entry->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return -1;
    if (!is_whole(file)) {
        close(file);
        return -1;
    }
    futimens(file, NULL);
    return file;
}

bool wg_cache_begin(wg_arena *arena, wg_cache_entry *entry, wg_error *error)
{
    char *draft = wg_arena_printf(arena, "%s.XXXXXX", entry->path);
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return WG_FAIL(error, WG_LACKING, "cannot write in %s: %s", entry->folder, strerror(errno));
    close(file);
    entry->draft = draft;
    return true;
}

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const listed_file *)a)->status.st_mtime;
    time_t second = ((const listed_file *)b)->status.st_mtime;
    return (first < second) - (first > second);
}

static void trim(const char *folder)
{
    wg_arena arena = {0};
    file_list files = list_files(&arena, folder);
    if (files.count)
        qsort(files.items, (size_t)files.count, sizeof *files.items, newest_first);
    off_t total = 0;
    WG_EACH (listed_file, file, files) {
        // Counting small files as larger also bounds how many there are to list.
        total += WG_MAX(file->status.st_size, 64 << 10);
        if (total > WG_CPU_CACHE_BYTES)
            unlink(file->path);
    }
    wg_arena_free(&arena);
}

void wg_cache_end(const wg_cache_entry *entry, bool keep)
{
    if (keep && chmod(entry->draft, 0600) == 0 && rename(entry->draft, entry->path) == 0)
        trim(entry->folder);
    else
        unlink(entry->draft);
}
