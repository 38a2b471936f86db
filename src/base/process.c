#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

enum { MOST_DESCRIPTORS = 8 };

static bool is_changed(const char *entry, const char *const *changes)
{
    size_t length = strcspn(entry, "=");
    for (; changes && *changes; changes++)
        if (strcspn(*changes, "=") == length && strncmp(*changes, entry, length) == 0)
            return true;
    return false;
}

static wg_strings changed_environment(const char *const *changes)
{
    wg_strings all = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_changed(*entry, changes))
            WG_PUSH(all, *entry);
    for (; changes && *changes; changes++)
        if (strchr(*changes, '='))
            WG_PUSH(all, *changes);
    WG_PUSH(all, NULL);
    return all;
}

static int spawn(const wg_command *command, const posix_spawn_file_actions_t *actions, pid_t *pid)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (command->own_group ? POSIX_SPAWN_SETPGROUP : 0));
    wg_strings environment = changed_environment(command->environment);
    int cause = posix_spawnp(pid, command->argv[0], actions, &attributes,
                             (char *const *)command->argv, (char *const *)environment.items);
    free(environment.items);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

bool wg_process_start(const wg_command *command, const int *descriptors, int count, pid_t *pid,
                      wg_error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Copies above the targets, so that placing one descriptor cannot overwrite the next.
    int copies[MOST_DESCRIPTORS];
    count = WG_MIN(count, MOST_DESCRIPTORS);
    for (int i = 0; i < count; i++) {
        copies[i] = descriptors[i] < 0 ? -1 : fcntl(descriptors[i], F_DUPFD_CLOEXEC, count);
        if (copies[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, copies[i], i);
    }
    if (command->folder)
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
    int cause = spawn(command, &actions, pid);
    for (int i = 0; i < count; i++)
        if (copies[i] >= 0)
            close(copies[i]);
    posix_spawn_file_actions_destroy(&actions);
    return cause == 0 ||
           WG_FAIL(error, WG_LACKING, "cannot run %s: %s", command->argv[0], strerror(cause));
}

int wg_process_wait(pid_t pid)
{
    int status = 0;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return 127;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A file in memory rather than a pipe: the child can never block us by not reading it.
static int input_file(const char *input)
{
    int file = input ? memfd_create("input", MFD_CLOEXEC) : -1;
    if (file >= 0 && pwrite(file, input, strlen(input), 0) < 0) {
        close(file);
        return -1;
    }
    return file;
}

static bool drain(int out, int err, double deadline, wg_process_result *result)
{
    struct pollfd pipes[2] = {{.fd = out, .events = POLLIN}, {.fd = err, .events = POLLIN}};
    wg_text *texts[2] = {&result->out, &result->err};
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (wg_now() > deadline)
            return false;
        if (poll(pipes, 2, 100) <= 0)
            continue;
        for (int i = 0; i < 2; i++) {
            if (!pipes[i].revents)
                continue;
            char chunk[1 << 16];
            ssize_t got = read(pipes[i].fd, chunk, sizeof chunk);
            if (got > 0)
                wg_text_add_bytes(texts[i], chunk, (size_t)got);
            else if (got == 0 || errno != EINTR)
                pipes[i].fd = -1;
        }
    }
    return true;
}

bool wg_process_run(const wg_command *command, const char *input, double timeout,
                    wg_process_result *result, wg_error *error)
{
    *result = (wg_process_result){.status = -1};
    wg_text_add(&result->out, "");
    wg_text_add(&result->err, "");
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    bool ok = (pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0) ||
              WG_FAIL(error, WG_LACKING, "cannot make a pipe: %s", strerror(errno));
    int ends[3] = {input_file(input), out[1], err[1]};
    pid_t pid = 0;
    ok = ok && wg_process_start(command, ends, 3, &pid, error);
    for (int i = 0; i < 3; i++)
        if (ends[i] >= 0)
            close(ends[i]);
    if (ok) {
        ok = drain(out[0], err[0], wg_now() + timeout, result) ||
             WG_FAIL(error, WG_BAD_SCENE, "%s did not end within %g s", command->argv[0], timeout);
        if (!ok)
            kill(command->own_group ? -pid : pid, SIGKILL);
        result->status = wg_process_wait(pid);
    }
    close(out[0]);
    close(err[0]);
    return ok;
}

void wg_process_result_free(wg_process_result *result)
{
    wg_text_free(&result->out);
    wg_text_free(&result->err);
}

const char *wg_process_find(wg_arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return access(name, X_OK) == 0 ? wg_arena_strdup(arena, name) : NULL;
    for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
        int length = (int)strcspn(rest, ":");
        const char *path = wg_arena_printf(arena, "%.*s/%s", length, rest, name);
        if (length && access(path, X_OK) == 0)
            return path;
        rest += length;
    }
    return NULL;
}

const char *wg_host_compiler(wg_arena *arena, wg_error *error)
{
    const char *chosen = getenv("WARPGLASS_CXX");
    if (chosen && chosen[0]) {
        const char *path = wg_process_find(arena, chosen);
        if (!path)
            WG_FAIL(error, WG_LACKING, "WARPGLASS_CXX names '%s', which is not a program", chosen);
        return path;
    }
    static const char *const usual[] = {"g++", "clang++", "c++"};
    for (int i = 0; i < WG_COUNT(usual); i++) {
        const char *path = wg_process_find(arena, usual[i]);
        if (path)
            return path;
    }
    WG_FAIL(error, WG_LACKING, "no C++ compiler was found; install one: sudo apt install g++");
    return NULL;
}
