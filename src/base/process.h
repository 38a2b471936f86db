// Child processes, started from an argument list: no shell ever sees our text. Any thread.
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef struct {
    const char *const *argv;        // ends with NULL; argv[0] is looked up in PATH
    const char *const *environment; // "NAME=value" to set or "NAME" to unset; ends with NULL
    const char *folder;             // where it starts; default: here
    bool own_group;                 // Ctrl-C on the terminal does not reach it
} wg_command;

// `descriptors[i]` becomes the child's descriptor i, or /dev/null where it is -1. Fails with
// WG_LACKING when there is no such program.
bool wg_process_start(const wg_command *command, const int *descriptors, int count, pid_t *pid,
                      wg_error *error);
// The exit status, or 128 + the signal that ended it.
int wg_process_wait(pid_t pid);

typedef struct {
    int status; // as wg_process_wait gives it
    wg_text out, err;
} wg_process_result;

// Runs a command to its end with `input` (may be NULL) on its stdin. Fails only if it cannot start
// or outlasts `timeout` seconds. Free the result either way.
bool wg_process_run(const wg_command *command, const char *input, double timeout,
                    wg_process_result *result, wg_error *error);
void wg_process_result_free(wg_process_result *result);

// What a process of this user holds. Zeros for one that has gone.
typedef struct {
    size_t resident_bytes;
    size_t memory_file_bytes; // in its files in memory, such as the cpu back end's device
    int descriptors, threads;
} wg_process_usage;

wg_process_usage wg_process_measure(pid_t pid);

// The full path of a program in PATH, or NULL.
const char *wg_process_find(wg_arena *arena, const char *name);
// The host's C++ compiler: $WARPGLASS_CXX, else the first of g++, clang++ and c++.
const char *wg_host_compiler(wg_arena *arena, wg_error *error);
