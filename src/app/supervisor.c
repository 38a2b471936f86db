#include "app/supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "present/window.h"

enum { LEFT = 75, TICK_MILLISECONDS = 250, MOST_STRIKES = 2 };

typedef struct {
    wg_handover handover;
    size_t length;
    char arguments[1 << 22]; // one after another, each with its NUL
} kept_state;

// In memory that the supervisor and its windows share.
struct wg_supervisor {
    // One is written while the other stands, so that a crash leaves a whole one.
    kept_state slots[2];
    atomic_uint keeps;
    atomic_int milliseconds_left; // 0: no limit
    _Atomic wg_hang hang;
    kept_state inherited;
    int strikes; // windows in a row that ended before they were trusted
};

const wg_handover *wg_supervisor_inherited(const wg_supervisor *supervisor, wg_arena *arena,
                                           wg_strings *arguments)
{
    const kept_state *kept = &supervisor->inherited;
    for (size_t at = 0; arguments && at < kept->length; at += strlen(kept->arguments + at) + 1)
        WG_ARENA_PUSH(arena, *arguments, wg_arena_strdup(arena, kept->arguments + at));
    return kept->length ? &kept->handover : NULL;
}

bool wg_supervisor_is_last_try(const wg_supervisor *supervisor)
{
    return supervisor->strikes == MOST_STRIKES - 1;
}

void wg_supervisor_keep(wg_supervisor *supervisor, const wg_session *session,
                        const wg_handover *handover)
{
    wg_arena arena = {0};
    wg_strings arguments = {0};
    wg_session_arguments(session, true, &arena, &arguments);
    kept_state *kept = &supervisor->slots[(supervisor->keeps + 1) % 2];
    kept->handover = *handover;
    kept->length = 0;
    WG_EACH (const char *const, word, arguments) {
        size_t bytes = strlen(*word) + 1;
        if (kept->length + bytes <= sizeof kept->arguments)
            memcpy(kept->arguments + kept->length, *word, bytes);
        kept->length += bytes;
    }
    if (kept->length <= sizeof kept->arguments)
        supervisor->keeps++;
    wg_arena_free(&arena);
}

void wg_supervisor_expect(wg_supervisor *supervisor, wg_hang hang, double seconds)
{
    supervisor->milliseconds_left =
        hang == WG_HANG_NONE ? 0 : (int)WG_MIN(seconds * 1000, INT32_MAX);
    supervisor->hang = hang;
}

void wg_supervisor_leave(void)
{
    fflush(NULL);
    _exit(LEFT);
}

// Ticks are counted rather than a clock read, so that Ctrl-Z or a suspend uses up no time.
static bool has_run_out(wg_supervisor *supervisor)
{
    int left = supervisor->milliseconds_left;
    return left > 0 &&
           atomic_compare_exchange_strong(&supervisor->milliseconds_left, &left,
                                          WG_MAX(left - TICK_MILLISECONDS, 0)) &&
           left <= TICK_MILLISECONDS;
}

typedef struct {
    int status; // as waitpid gives it
    bool hung, told_to_end;
} ending;

static ending await_window(wg_supervisor *supervisor, pid_t window, const sigset_t *signals)
{
    ending end = {0};
    const struct timespec tick = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
    while (waitpid(window, &end.status, WNOHANG) == 0) {
        int number = sigtimedwait(signals, NULL, &tick);
        if (number > 0 && number != SIGCHLD) {
            end.told_to_end = true;
            kill(window, number);
        } else if (number < 0 && has_run_out(supervisor)) {
            end.hung = supervisor->hang == WG_HANG_KERNEL;
            if (end.hung)
                kill(window, SIGKILL);
            else
                fprintf(stderr, "warpglass: warning: %s\n", wg_gl_stuck);
        }
    }
    return end;
}

static bool is_crash(int status)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return number == SIGSEGV || number == SIGBUS || number == SIGABRT || number == SIGFPE ||
           number == SIGILL;
}

static bool has_left(int status)
{
    return WIFEXITED(status) && WEXITSTATUS(status) == LEFT;
}

// A window that leaves has told its fault itself.
static void tell_cause(ending end, wg_error *fault)
{
    if (end.hung) {
        WG_FAIL(fault, WG_BAD_SCENE,
                "a frame held up the GPU past the time limit\n"
                "Look for an endless loop, or allow more time with --timeout SECONDS.");
        fault->fault = WG_FAULT_TIMEOUT;
    } else {
        WG_FAIL(fault, WG_BAD_SCENE,
                "the window crashed (%s)\n"
                "That is a fault of warpglass or of a driver, not of the scene. Please report it.",
                strsignal(WTERMSIG(end.status)));
    }
    wg_text text = {0};
    wg_error_format(fault, &text);
    fputs(wg_text_string(&text), stderr);
    wg_text_free(&text);
}

// False where there is to be no further window.
static bool hand_over(wg_supervisor *supervisor, ending end)
{
    if (end.told_to_end || !(end.hung || is_crash(end.status) || has_left(end.status)))
        return false;
    kept_state *inherited = &supervisor->inherited;
    inherited->handover.trusted = false;
    if (supervisor->keeps) {
        const kept_state *kept = &supervisor->slots[supervisor->keeps % 2];
        memcpy(inherited, kept, offsetof(kept_state, arguments) + kept->length);
    }
    if (!has_left(end.status))
        tell_cause(end, &inherited->handover.fault);
    supervisor->keeps = 0;
    supervisor->milliseconds_left = 0;
    supervisor->strikes = inherited->handover.trusted ? 0 : supervisor->strikes + 1;
    return inherited->length && supervisor->strikes < MOST_STRIKES;
}

_Noreturn static void end_as(ending end, const sigset_t *usual_mask)
{
    if (end.hung || has_left(end.status))
        _exit(WG_BAD_SCENE);
    if (WIFEXITED(end.status))
        _exit(WEXITSTATUS(end.status));
    sigprocmask(SIG_SETMASK, usual_mask, NULL);
    if (!is_crash(end.status))
        raise(WTERMSIG(end.status));
    _exit(128 + WTERMSIG(end.status));
}

static sigset_t watched_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    signal(SIGCHLD, SIG_DFL);
    for (int i = 0; i < WG_COUNT(numbers); i++) {
        // What is ignored, as under nohup, stays ignored.
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, numbers[i]);
    }
    return signals;
}

static bool fail_to_start(wg_error *error)
{
    return WG_FAIL(error, WG_LACKING, "cannot start the window's process: %s", strerror(errno));
}

bool wg_supervise(wg_supervisor **supervisor, wg_error *error)
{
    *supervisor =
        mmap(NULL, sizeof **supervisor, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (*supervisor == MAP_FAILED)
        return fail_to_start(error);
    sigset_t signals = watched_signals(), usual_mask;
    sigprocmask(SIG_BLOCK, &signals, &usual_mask);
    fflush(NULL);
    for (pid_t self = getpid();;) {
        // However a window ends, its temporary files go with it.
        const char *nest = wg_temp_nest();
        pid_t window = fork();
        if (window == 0) {
            if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != self)
                _exit(WG_LACKING);
            sigprocmask(SIG_SETMASK, &usual_mask, NULL);
            return true;
        }
        if (window < 0)
            fail_to_start(error);
        ending end = window > 0 ? await_window(*supervisor, window, &signals) : (ending){0};
        wg_folder_remove(nest);
        if (window < 0)
            return false;
        if (!hand_over(*supervisor, end))
            end_as(end, &usual_mask);
    }
}
