// Work on a thread of its own, for the main thread to collect later.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// Embed it as the first member of your struct, and set `work` and `wake`. While it is out, what
// `work` uses is not the main thread's to touch.
typedef struct wg_chore wg_chore;
struct wg_chore {
    void (*work)(wg_chore *chore);
    void (*wake)(void); // called on the chore's thread when the work is done; may be NULL
    bool out;
    atomic_bool unwanted; // long work should look at this
    atomic_bool done;
    bool threaded;
    pthread_t thread;
};

void wg_chore_send(wg_chore *chore); // it must not be out
// True, once, when the work is done. It does not wait.
bool wg_chore_collect(wg_chore *chore);
// Marks it unwanted, and waits for it if it is out.
void wg_chore_recall(wg_chore *chore);
