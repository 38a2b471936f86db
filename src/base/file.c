#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_on(wg_error *error, const char *path, const char *verb)
{
    return WG_FAIL_AT(error, (wg_place){.file = path}, "cannot %s it: %s", verb, strerror(errno));
}

static bool read_all(FILE *stream, const char *path, size_t limit, wg_text *out, wg_error *error)
{
    wg_place place = {.file = path};
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return fail_on(error, path, "read");
    if (S_ISDIR(status.st_mode))
        return WG_FAIL_AT(error, place, "this is a folder, not a file");
    bool too_large = (size_t)status.st_size > limit;
    char chunk[1 << 16];
    while (!too_large && !feof(stream)) {
        wg_text_add_bytes(out, chunk, fread(chunk, 1, sizeof chunk, stream));
        if (ferror(stream))
            return fail_on(error, path, "read");
        too_large = out->length > limit;
    }
    if (too_large)
        return WG_FAIL_AT(error, place, "the file is over the limit of %g MiB",
                          (double)limit / (1 << 20));
    return true;
}

bool wg_file_read(const char *path, size_t limit, wg_text *out, wg_error *error)
{
    wg_text_clear(out);
    // Opening a pipe would wait for a writer. Reading one that has a writer may wait.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    FILE *stream = file >= 0 && fcntl(file, F_SETFL, 0) == 0 ? fdopen(file, "rb") : NULL;
    if (!stream) {
        fail_on(error, path, "open");
        close(file);
        return false;
    }
    bool ok = read_all(stream, path, limit, out, error);
    fclose(stream);
    return ok;
}

bool wg_file_read_text(const char *path, size_t limit, wg_text *out, wg_error *error)
{
    if (!wg_file_read(path, limit, out, error))
        return false;
    return wg_text_decode(out) ||
           WG_FAIL_AT(error, (wg_place){.file = path}, "this is a binary file, not text");
}

bool wg_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool wg_file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t wg_files_stamp(const wg_strings *paths)
{
    uint64_t stamp = 0;
    WG_EACH (const char *const, path, *paths) {
        struct stat status = {0};
        stat(*path, &status);
        const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)status.st_ctim.tv_sec,
                                  (uint64_t)status.st_ctim.tv_nsec};
        for (int i = 0; i < WG_COUNT(facts); i++)
            stamp = (stamp + facts[i]) * 0x9e3779b97f4a7c15;
    }
    return stamp ? stamp : 1;
}

static FILE *open_temporary(wg_output *output, const struct stat *old)
{
    static atomic_uint serial;
    wg_arena arena = {0};
    wg_text name = {0};
    wg_text_printf(&name, "%s/.wg-%d-%u.part", wg_path_folder(&arena, output->path), getpid(),
                   atomic_fetch_add(&serial, 1));
    wg_arena_free(&arena);
    FILE *stream = fopen(name.data, "wbxe");
    if (!stream) {
        wg_text_free(&name);
        return NULL;
    }
    output->temporary = name.data;
    if (old)
        fchmod(fileno(stream), old->st_mode & 0777);
    return stream;
}

bool wg_output_open(wg_output *output, const char *path, wg_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0, in_place = exists && !S_ISREG(old.st_mode);
    // A link is written through, not replaced.
    struct stat link;
    bool is_link = !in_place && lstat(path, &link) == 0 && S_ISLNK(link.st_mode);
    char *target = is_link ? realpath(path, NULL) : NULL;
    *output = (wg_output){.path = target ? target : wg_strdup(path)};
    output->stream = in_place ? fopen(path, "wbe") : open_temporary(output, exists ? &old : NULL);
    if (output->stream)
        return true;
    fail_on(error, path, "write");
    wg_output_abandon(output);
    return false;
}

bool wg_output_commit(wg_output *output, wg_error *error)
{
    bool ok = fflush(output->stream) == 0 && !ferror(output->stream);
    ok = fclose(output->stream) == 0 && ok;
    output->stream = NULL;
    if (ok && output->temporary)
        ok = rename(output->temporary, output->path) == 0;
    if (!ok)
        fail_on(error, output->path, "write");
    wg_output_abandon(output);
    return ok;
}

void wg_output_abandon(wg_output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->path);
    *output = (wg_output){0};
}

bool wg_file_write(const char *path, const char *bytes, size_t length, wg_error *error)
{
    wg_output output;
    if (!wg_output_open(&output, path, error))
        return false;
    fwrite(bytes, 1, length, output.stream);
    return wg_output_commit(&output, error);
}

bool wg_file_create(const char *path, const char *bytes, size_t length, wg_error *error)
{
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST)
        return WG_FAIL_AT(error, (wg_place){.file = path},
                          "it is there already; choose another name");
    if (claim < 0)
        return fail_on(error, path, "write");
    close(claim);
    if (wg_file_write(path, bytes, length, error))
        return true;
    unlink(path);
    return false;
}
