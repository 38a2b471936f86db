#include "app/search.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"

static const double PATIENCE = 60; // seconds, compiling included

wg_moment wg_moment_of(const wg_frame *frame, bool repeatable)
{
    if (!frame->stream)
        return (wg_moment){0};
    const wg_device_info *info = wg_device_describe(wg_stream_device(frame->stream));
    wg_moment moment = {frame->target.width,
                        frame->target.height,
                        frame->time,
                        frame->number,
                        .backend = info->backend,
                        .device = info->backend == WG_BACKEND_CUDA ? info->index : -1,
                        .repeatable = repeatable};
    memcpy(moment.mouse, frame->mouse, sizeof moment.mouse);
    return moment;
}

static bool needs_search(const wg_error *fault, const wg_moment *moment)
{
    return fault->fault != WG_FAULT_NONE && !fault->line && moment->width > 0;
}

static void add_command(wg_arena *arena, wg_strings *words, const wg_session *session,
                        const wg_moment *moment)
{
    wg_session same = *session;
    same.backend = moment->backend;
    same.device = moment->device;
    same.overlay = NULL;
    WG_ARENA_PUSH(arena, *words, wg_program_path(arena));
    WG_ARENA_PUSH(arena, *words, "locate");
    wg_session_arguments(&same, false, arena, words);
    WG_ARENA_PUSH(arena, *words, NULL);
}

static void start(wg_search *search, const char *const *argv, const wg_error *fault,
                  const wg_moment *moment)
{
    wg_error ignored;
    wg_arena *arena = &search->arena;
    search->deadline = wg_now() + PATIENCE;
    search->folder = wg_temp_folder(arena, &ignored);
    search->answer = memfd_create("answer", MFD_CLOEXEC);
    int files[] = {memfd_create("moment", MFD_CLOEXEC), search->answer, -1};
    const char *environment[] = {
        search->folder ? wg_arena_printf(arena, "TMPDIR=%s", search->folder) : NULL, NULL};
    wg_command command = {.argv = argv, .environment = environment};
    wg_moment question = *moment;
    question.fault = fault->fault;
    if (search->answer < 0 || pwrite(files[0], &question, sizeof question, 0) != sizeof question ||
        !wg_process_start(&command, files, WG_COUNT(files), &search->pid, &ignored)) {
        search->pid = 0;
        wg_search_end(search);
    }
    close(files[0]);
}

void wg_search_begin(wg_search *search, const wg_session *session, const wg_error *fault,
                     const wg_moment *moment)
{
    wg_search_end(search);
    if (!needs_search(fault, moment))
        return;
    wg_strings words = {0};
    add_command(&search->arena, &words, session, moment);
    start(search, words.items, fault, moment);
}

bool wg_search_poll(wg_search *search, wg_error *found)
{
    if (!search->pid)
        return false;
    bool answered = pread(search->answer, found, sizeof *found, 0) == sizeof *found;
    siginfo_t ended = {0};
    if (!answered && wg_now() < search->deadline &&
        waitid(P_PID, (id_t)search->pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid)
        return false;
    answered = answered || pread(search->answer, found, sizeof *found, 0) == sizeof *found;
    wg_search_end(search);
    return answered && found->line > 0 && found->fault != WG_FAULT_NONE;
}

void wg_search_end(wg_search *search)
{
    if (search->pid) {
        kill(search->pid, SIGKILL);
        wg_process_wait(search->pid);
    }
    if (search->answer > 0)
        close(search->answer);
    wg_folder_remove(search->folder);
    wg_arena_free(&search->arena);
    *search = (wg_search){0};
}

void wg_search_apply(const wg_error *found, wg_error *fault)
{
    wg_fault kind = fault->fault;
    int cause = (int)strcspn(fault->message, "\n");
    // Of a loop, the advice on --timeout still holds; of an address, the probes know better.
    WG_FAIL_AT(fault, ((wg_place){found->file, found->line}), "%.*s\n%s%s", cause, fault->message,
               found->message, kind == WG_FAULT_TIMEOUT ? fault->message + cause : "");
    fault->fault = kind;
}

// What `warpglass tell-fault` reads on its stdin.
typedef struct {
    wg_moment moment;
    wg_error fault;
} untold_fault;

// The session goes along unread, so that nothing about it can keep the fault from being told.
void wg_search_and_end(const wg_session *session, const wg_error *fault, const wg_moment *moment)
{
    if (!needs_search(fault, moment) || fflush(NULL) != 0)
        return;
    wg_arena arena = {0};
    wg_strings words = {0};
    WG_ARENA_PUSH(&arena, words, wg_program_path(&arena));
    WG_ARENA_PUSH(&arena, words, "tell-fault");
    WG_ARENA_PUSH(&arena, words, "--");
    add_command(&arena, &words, session, moment);
    untold_fault untold = {*moment, *fault};
    int file = memfd_create("fault", 0);
    if (pwrite(file, &untold, sizeof untold, 0) == sizeof untold &&
        dup2(file, STDIN_FILENO) == STDIN_FILENO)
        execv(words.items[0], (char *const *)words.items);
    close(file);
    wg_arena_free(&arena);
}

bool wg_search_resume(const wg_strings *words, wg_error *fault)
{
    untold_fault untold;
    if (!words->count || pread(STDIN_FILENO, &untold, sizeof untold, 0) != sizeof untold)
        return false;
    *fault = untold.fault;
    wg_search search = {0};
    const char **argv = WG_ARENA_NEW(&search.arena, const char *, words->count + 1);
    memcpy(argv, words->items, (size_t)words->count * sizeof *argv);
    start(&search, argv, fault, &untold.moment);
    for (wg_error found; search.pid; wg_sleep(0.01))
        if (wg_search_poll(&search, &found))
            wg_search_apply(&found, fault);
    return true;
}
