// Keeps a window alive across what only a new process can mend: a sticky CUDA error, a kernel that
// holds the GPU, a crash.
//
//     supervisor --fork--> window: keep, keep, keep ... fault: leave
//                --fork--> window: inherits what was kept last
//
// The supervisor touches neither CUDA nor GL, so each window starts from a clean process.
#pragma once

#include "app/playhead.h"
#include "app/search.h"

// What one window hands to the next, beside its session. It holds no pointers.
typedef struct {
    wg_error fault;
    uint64_t stamp; // of the program that was running
    // Whether this window has been trusted to run kernels, which one that inherits a fault is only
    // once the user has saved or set something.
    bool trusted;
    wg_moment moment;
    wg_playhead playhead;
    int x, y, width, height;
    bool focused, maximised;
    int tab;
    char log[1 << 14]; // the end of what kernels have printed
} wg_handover;

typedef struct wg_supervisor wg_supervisor;

// Call it before any thread is started. It returns once in each window's process, and in the
// supervisor's own only to say that none could be started; otherwise that ends as the last window
// did. `*supervisor` lasts as long as the process.
bool wg_supervise(wg_supervisor **supervisor, wg_error *error);

// What the window before this one kept, or NULL for the first. `arguments` may be NULL; it gets
// that window's session as a command line, in `arena`.
const wg_handover *wg_supervisor_inherited(const wg_supervisor *supervisor, wg_arena *arena,
                                           wg_strings *arguments);
// Whether the window before this one ended although it ran no frame, so that something else in its
// session is to blame. There is no further try after that.
bool wg_supervisor_is_last_try(const wg_supervisor *supervisor);

void wg_supervisor_keep(wg_supervisor *supervisor, const wg_session *session,
                        const wg_handover *handover);

typedef enum {
    WG_HANG_NONE,   // it may wait for any time
    WG_HANG_KERNEL, // the window is replaced
    WG_HANG_DRIVER, // a new one would fare no better, so the user is only told
} wg_hang;

// What the window is taken to hang behind, unless this is called again within `seconds`.
void wg_supervisor_expect(wg_supervisor *supervisor, wg_hang hang, double seconds);
// Ends this process at once, for cleaning up may wait for a kernel, and has another take over.
_Noreturn void wg_supervisor_leave(void);
