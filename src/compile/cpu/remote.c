#include "compile/cpu/remote.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "device/cpu/native.h"

enum { CANCEL_CHECK_MS = 10 };

static bool fail_to_start(wg_error *error)
{
    return WG_FAIL(error, WG_LACKING, "cannot start the cpu back end's worker: %s",
                   strerror(errno));
}

bool wg_remote_open(wg_remote *remote, const wg_device *device, int object, wg_error *error)
{
    wg_cpu_memory memory = wg_cpu_device_memory(device);
    int file = memfd_create("warpglass mailbox", MFD_CLOEXEC);
    *remote = (wg_remote){.memory = memory.file, .object = object, .mailbox_file = file};
    if (file < 0 || ftruncate(file, sizeof(wg_mailbox)) != 0)
        return fail_to_start(error);
    wg_mailbox *box = mmap(NULL, sizeof *box, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (box == MAP_FAILED)
        return fail_to_start(error);
    box->memory_base = memory.base;
    box->memory_bytes = memory.bytes;
    box->shared_limit = wg_device_describe(device)->max_shared_bytes;
    box->threads = wg_device_describe(device)->processors;
    remote->mailbox = box;
    return true;
}

// Gives the exit status.
static int stop(wg_remote *remote)
{
    kill(remote->pid, SIGKILL);
    int status = wg_process_wait(remote->pid);
    close(remote->socket);
    remote->pid = 0;
    return status;
}

void wg_remote_close(wg_remote *remote)
{
    if (remote->pid)
        stop(remote);
    if (remote->mailbox)
        munmap(remote->mailbox, sizeof *remote->mailbox);
    if (remote->mailbox_file > 0)
        close(remote->mailbox_file);
}

static bool report_exit(wg_remote *remote, wg_error *error)
{
    int status = stop(remote);
    const wg_error *told = &remote->mailbox->error;
    if (told->status != WG_OK) {
        *error = *told;
        // A kernel gone wild can have written anywhere in the mailbox.
        error->file[sizeof error->file - 1] = error->message[sizeof error->message - 1] = '\0';
        return false;
    }
    if (status > 128)
        WG_FAIL(error, WG_BAD_SCENE, "the process that ran it was ended by signal %d (%s)",
                status - 128, strsignal(status - 128));
    else
        WG_FAIL(error, WG_BAD_SCENE, "the process that ran it exited with status %d", status);
    error->fault = WG_FAULT_TRAP;
    return false;
}

static bool await_reply(wg_remote *remote, const atomic_bool *cancelled, wg_error *error)
{
    struct pollfd socket = {.fd = remote->socket, .events = POLLIN};
    while (poll(&socket, 1, CANCEL_CHECK_MS) <= 0)
        if (cancelled && *cancelled)
            return report_exit(remote, error);
    char reply;
    return read(remote->socket, &reply, 1) == 1 || report_exit(remote, error);
}

static bool spawn(wg_remote *remote, int socket, wg_error *error)
{
    wg_arena arena = {0};
    // In a group of its own it outlives a Ctrl-C, which the program may want to handle in peace.
    wg_command command = {.argv = (const char *[]){wg_cpu_worker_path(&arena), NULL},
                          .environment = (const char *[]){"LD_PRELOAD", "LC_ALL=C", NULL},
                          .own_group = true};
    int files[WG_WORKER_FILES] = {-1,
                                  -1,
                                  -1,
                                  [WG_WORKER_SOCKET] = socket,
                                  [WG_WORKER_MAILBOX] = remote->mailbox_file,
                                  [WG_WORKER_MEMORY] = remote->memory,
                                  [WG_WORKER_OBJECT] = remote->object};
    bool ok = wg_process_start(&command, files, WG_COUNT(files), &remote->pid, error);
    wg_arena_free(&arena);
    return ok;
}

const char *wg_cpu_worker_path(wg_arena *arena)
{
    return wg_data_path(arena, "cpu/warpglass-worker");
}

bool wg_remote_start(wg_remote *remote, wg_error *error)
{
    if (remote->pid)
        return true;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to_start(error);
    remote->mailbox->error.status = WG_OK;
    remote->socket = ends[0];
    bool ok = spawn(remote, ends[1], error);
    close(ends[1]);
    if (ok)
        return await_reply(remote, NULL, error);
    remote->pid = 0;
    close(ends[0]);
    return false;
}

bool wg_remote_ask(wg_remote *remote, const atomic_bool *cancelled, wg_error *error)
{
    if (send(remote->socket, "", 1, MSG_NOSIGNAL) != 1)
        return report_exit(remote, error);
    return await_reply(remote, cancelled, error);
}
