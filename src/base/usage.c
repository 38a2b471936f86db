#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"

static long status_field(const wg_text *status, const char *name)
{
    const char *at = strstr(wg_text_string(status), name);
    return at ? strtol(at + strlen(name), NULL, 10) : 0;
}

static void count_files(const char *folder, wg_process_usage *usage)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char target[16] = "";
        struct stat status;
        if (readlinkat(dirfd(listing), entry->d_name, target, sizeof target - 1) < 0)
            continue;
        usage->descriptors++;
        if (wg_starts_with(target, "/memfd:") &&
            fstatat(dirfd(listing), entry->d_name, &status, 0) == 0)
            usage->memory_file_bytes += (size_t)status.st_blocks * 512;
    }
    closedir(listing);
}

wg_process_usage wg_process_measure(pid_t pid)
{
    wg_arena arena = {0};
    wg_text status = {0};
    wg_file_read(wg_arena_printf(&arena, "/proc/%d/status", pid), SIZE_MAX, &status,
                 &(wg_error){0});
    wg_process_usage usage = {.resident_bytes = (size_t)status_field(&status, "VmRSS:") << 10,
                              .threads = (int)status_field(&status, "Threads:")};
    count_files(wg_arena_printf(&arena, "/proc/%d/fd", pid), &usage);
    wg_text_free(&status);
    wg_arena_free(&arena);
    return usage;
}
