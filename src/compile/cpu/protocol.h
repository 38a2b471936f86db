// How the program talks to a worker. They share a mailbox in memory; one byte on a socket says
// that a request is in it, and one byte back that the request is done. A worker that meets a fault
// describes it in the mailbox and exits, which closes the socket.
#pragma once

#include "base/error.h"
#include "compile/cpu/include/wg_runtime.h"

// The worker's descriptors.
enum {
    WG_WORKER_SOCKET = 3,
    WG_WORKER_MAILBOX,
    WG_WORKER_MEMORY,
    WG_WORKER_OBJECT,
    WG_WORKER_FILES
};

enum { WG_WORKER_OUTPUT_LIMIT = 64 << 10 };

typedef enum {
    WG_WORKER_LAUNCH,
    WG_WORKER_MEASURE, // sets `bytes` to the size of a variable
    WG_WORKER_WRITE,
    WG_WORKER_READ,
} wg_worker_verb;

typedef struct {
    wg_worker_verb verb;
    int index; // of the kernel or the variable
    wg_cpu_index blocks, threads;
    unsigned char *memory; // what a variable is copied from or to; NULL: the mailbox's `arguments`
    size_t offset;         // in the variable
    size_t bytes;          // to copy, or of dynamic shared memory
    size_t argument_bytes;
} wg_worker_request;

typedef struct {
    // Set before the worker starts.
    unsigned char *memory_base;
    size_t memory_bytes, shared_limit;
    int threads;

    wg_worker_request request;
    _Alignas(256) unsigned char arguments[WG_CPU_ARGUMENT_LIMIT];
    wg_error error; // why the worker exited

    // What kernels have printed: whole calls of printf, and a count of those that did not fit.
    size_t output_bytes;
    unsigned long dropped;
    char output[WG_WORKER_OUTPUT_LIMIT];
} wg_mailbox;
