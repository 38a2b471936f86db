// The program's end of a worker process. One thread at a time.
#pragma once

#include <stdatomic.h>
#include <sys/types.h>

#include "compile/cpu/protocol.h"
#include "device/device.h"

typedef struct {
    int memory, object; // borrowed descriptors
    int mailbox_file, socket;
    wg_mailbox *mailbox; // it outlives each process
    pid_t pid;           // 0 when none is running
} wg_remote;

const char *wg_cpu_worker_path(wg_arena *arena);

// Close it either way.
bool wg_remote_open(wg_remote *remote, const wg_device *device, int object, wg_error *error);
void wg_remote_close(wg_remote *remote);

// Starts a worker, unless one is running, and waits until it has loaded the scene.
bool wg_remote_start(wg_remote *remote, wg_error *error);
// Has the running worker carry out the mailbox's request. After a failure none is running.
// Setting `cancelled`, which may be NULL, ends the worker.
bool wg_remote_ask(wg_remote *remote, const atomic_bool *cancelled, wg_error *error);
