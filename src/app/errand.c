#include "app/errand.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"

static void release(wg_errand *errand)
{
    close(errand->progress_file);
    close(errand->message_file);
    errand->pid = 0;
}

// Files in memory rather than pipes: the child neither waits for us to read nor needs us alive.
bool wg_errand_start(wg_errand *errand, const wg_strings *arguments, wg_error *error)
{
    *errand = (wg_errand){.progress_file = memfd_create("progress", MFD_CLOEXEC),
                          .message_file = memfd_create("messages", MFD_CLOEXEC)};
    wg_arena arena = {0};
    wg_strings argv = {0};
    WG_ARENA_PUSH(&arena, argv, wg_program_path(&arena));
    WG_EACH (const char *const, word, *arguments)
        WG_ARENA_PUSH(&arena, argv, *word);
    WG_ARENA_PUSH(&arena, argv, "--json");
    WG_ARENA_PUSH(&arena, argv, NULL);
    const int descriptors[] = {-1, errand->progress_file, errand->message_file};
    bool ok = (errand->progress_file >= 0 && errand->message_file >= 0) ||
              WG_FAIL(error, WG_LACKING, "cannot start the export: %s", strerror(errno));
    ok = ok && wg_process_start(&(wg_command){.argv = argv.items}, descriptors,
                                WG_COUNT(descriptors), &errand->pid, error);
    if (!ok)
        release(errand);
    wg_arena_free(&arena);
    return ok;
}

// The end of a file, as a string.
static void read_tail(int file, char *text, size_t size)
{
    off_t from = WG_MAX(lseek(file, 0, SEEK_CUR) - (off_t)size + 1, 0);
    ssize_t length = pread(file, text, size - 1, from);
    text[WG_MAX(length, 0)] = '\0';
}

static double member(const char *line, const char *key)
{
    const char *at = strstr(line, key), *end;
    return at ? wg_strtod(at + strlen(key), &end) : 0;
}

static void read_progress(wg_errand *errand)
{
    char tail[256];
    read_tail(errand->progress_file, tail, sizeof tail);
    const char *line = strrchr(tail, '{');
    if (!line || !strchr(line, '}'))
        return;
    errand->done = (int64_t)member(line, "\"done\":");
    errand->total = (int64_t)member(line, "\"frames\":");
    errand->seconds_left = member(line, "\"seconds_left\":");
}

// Notes and what kernels print come before the error.
static void read_failure(const wg_errand *errand, int status, wg_error *error)
{
    static const char mark[] = "error: ";
    char tail[sizeof error->message];
    read_tail(errand->message_file, tail, sizeof tail);
    const char *message = strstr(tail, mark);
    if (message)
        WG_FAIL(error, WG_BAD_SCENE, "%s", message + strlen(mark));
    else
        WG_FAIL(error, WG_BAD_SCENE, "the export ended with wait status %d", status);
}

wg_errand_state wg_errand_poll(wg_errand *errand, wg_error *error)
{
    int status = 0;
    bool ended = waitpid(errand->pid, &status, WNOHANG) != 0;
    read_progress(errand);
    if (!ended)
        return WG_ERRAND_RUNNING;
    bool interrupted =
        WIFSIGNALED(status) ? WTERMSIG(status) == SIGTERM : WEXITSTATUS(status) == 128 + SIGINT;
    if (status != 0 && !interrupted)
        read_failure(errand, status, error);
    release(errand);
    return status == 0 ? WG_ERRAND_DONE : interrupted ? WG_ERRAND_STOPPED : WG_ERRAND_FAILED;
}

// Only once, for a second signal would end it without its file.
void wg_errand_stop(wg_errand *errand)
{
    if (errand->pid && !errand->stopping)
        kill(errand->pid, SIGTERM);
    errand->stopping = true;
}

void wg_errand_abandon(wg_errand *errand)
{
    wg_errand_stop(errand);
    if (errand->pid)
        release(errand);
}
