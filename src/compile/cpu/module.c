// The cpu back end's table. A module is a shared object and the worker process that has loaded it.
#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "compile/backend.h"
#include "compile/cpu/build.h"
#include "compile/cpu/native.h"
#include "compile/cpu/remote.h"
#include "compile/cpu/shared_size.h"
#include "device/cpu/native.h"

enum { STATIC_SHARED_LIMIT = 48 << 10 };

typedef struct {
    wg_module base;
    int object;
    wg_strings kernel_names;
    pthread_mutex_t lock; // for the rest, since several streams may use one module
    wg_remote remote;
    wg_text *written; // what the host last gave each variable, for a worker that starts anew
} cpu_module;

typedef struct {
    wg_cpu_task base;
    cpu_module *module;
    atomic_bool cancelled;
    wg_worker_request request;
    unsigned char arguments[];
} worker_task;

static bool check(wg_error *error)
{
    wg_arena arena = {0};
    const char *worker = wg_cpu_worker_path(&arena);
    bool ok = wg_host_compiler(&arena, error) &&
              (wg_file_exists(worker) ||
               WG_FAIL(error, WG_LACKING, "%s is missing; install warpglass again", worker));
    wg_arena_free(&arena);
    return ok;
}

static void destroy(wg_module *base)
{
    cpu_module *module = (cpu_module *)base;
    wg_remote_close(&module->remote);
    for (int i = 0; i < base->variable_bytes.count; i++)
        wg_text_free(&module->written[i]);
    if (module->object >= 0)
        close(module->object);
    pthread_mutex_destroy(&module->lock);
}

static bool add_kernels(cpu_module *module, const wg_unit *unit, wg_error *error)
{
    wg_arena *arena = &module->base.arena;
    WG_EACH (const wg_unit_kernel, kernel, unit->kernels) {
        size_t bytes = wg_cpu_static_shared_bytes(module->object, kernel);
        if (bytes > STATIC_SHARED_LIMIT)
            return WG_FAIL(error, WG_BAD_SCENE,
                           "%s uses too much shared data: %zu bytes, and a GPU allows %d\n"
                           "Use a smaller tile, or extern __shared__ with shared= on its pass.",
                           kernel->name, bytes, STATIC_SHARED_LIMIT);
        WG_ARENA_PUSH(arena, module->base.static_shared_bytes, bytes);
        WG_ARENA_PUSH(arena, module->kernel_names, wg_arena_strdup(arena, kernel->name));
    }
    return true;
}

static bool add_variables(cpu_module *module, int count, wg_error *error)
{
    module->written = WG_ARENA_NEW(&module->base.arena, wg_text, count);
    wg_worker_request *request = &module->remote.mailbox->request;
    for (int i = 0; i < count; i++) {
        *request = (wg_worker_request){.verb = WG_WORKER_MEASURE, .index = i};
        if (!wg_remote_ask(&module->remote, NULL, error))
            return false;
        WG_ARENA_PUSH(&module->base.arena, module->base.variable_bytes, request->bytes);
    }
    return true;
}

static wg_module *compile(wg_device *device, const wg_unit *unit, const wg_compile_options *options,
                          wg_error *error)
{
    cpu_module *module = WG_NEW(cpu_module, 1);
    module->base = (wg_module){.table = &wg_cpu_compiler, .device = device};
    pthread_mutex_init(&module->lock, NULL);
    wg_arena *arena = &module->base.arena;
    wg_strings variables = {0};
    WG_EACH (const char *const, name, unit->variables)
        WG_ARENA_PUSH(arena, variables, *name);
    WG_EACH (const char *const, name, options->variables)
        WG_ARENA_PUSH(arena, variables, *name);
    module->object =
        wg_cpu_build(arena, unit, &options->flags, &variables, &module->base.notes, error);
    if (module->object >= 0 && add_kernels(module, unit, error) &&
        wg_remote_open(&module->remote, device, module->object, error) &&
        wg_remote_start(&module->remote, error) && add_variables(module, variables.count, error))
        return &module->base;
    wg_module_destroy(&module->base);
    return NULL;
}

static void remember_write(wg_text *written, const unsigned char *from, size_t bytes)
{
    size_t known = WG_MIN(written->length, bytes);
    if (known)
        memcpy(written->data, from, known);
    wg_text_add_bytes(written, (const char *)from + known, bytes - known);
}

static bool restore_variable(cpu_module *module, int variable, wg_error *error)
{
    const wg_text *written = &module->written[variable];
    wg_mailbox *box = module->remote.mailbox;
    for (size_t done = 0; done < written->length; done += sizeof box->arguments) {
        size_t bytes = WG_MIN(written->length - done, sizeof box->arguments);
        box->request = (wg_worker_request){
            .verb = WG_WORKER_WRITE, .index = variable, .offset = done, .bytes = bytes};
        memcpy(box->arguments, written->data + done, bytes);
        if (!wg_remote_ask(&module->remote, NULL, error))
            return false;
    }
    return true;
}

static bool revive(cpu_module *module, wg_error *error)
{
    if (module->remote.pid)
        return true;
    bool ok = wg_remote_start(&module->remote, error);
    for (int i = 0; ok && i < module->base.variable_bytes.count; i++)
        ok = restore_variable(module, i, error);
    return ok;
}

static void name_kernel(wg_error *error, const char *kernel)
{
    wg_error cause = *error;
    wg_error_set(error, cause.status, (wg_place){cause.file, cause.line}, "kernel %s stopped: %s",
                 kernel, cause.message);
    error->fault = cause.fault;
}

static bool run_task(wg_cpu_task *base, wg_error *error)
{
    worker_task *task = (worker_task *)base;
    cpu_module *module = task->module;
    const wg_worker_request *request = &task->request;
    pthread_mutex_lock(&module->lock);
    bool ok = revive(module, error);
    if (ok) {
        module->remote.mailbox->request = *request;
        memcpy(module->remote.mailbox->arguments, task->arguments, request->argument_bytes);
        ok = wg_remote_ask(&module->remote, &task->cancelled, error);
    }
    if (ok && request->verb == WG_WORKER_WRITE)
        remember_write(&module->written[request->index], request->memory, request->bytes);
    if (!ok && request->verb == WG_WORKER_LAUNCH)
        name_kernel(error, module->kernel_names.items[request->index]);
    pthread_mutex_unlock(&module->lock);
    return ok;
}

static void cancel_task(wg_cpu_task *task)
{
    ((worker_task *)task)->cancelled = true;
}

static bool queue(wg_module *module, wg_stream *stream, wg_worker_request request,
                  const unsigned char *arguments)
{
    worker_task *task = wg_alloc(sizeof *task + request.argument_bytes);
    task->base = (wg_cpu_task){.run = run_task, .cancel = cancel_task};
    task->module = (cpu_module *)module;
    task->request = request;
    if (arguments)
        memcpy(task->arguments, arguments, request.argument_bytes);
    wg_cpu_stream_queue(stream, &task->base);
    return true;
}

static bool write_variable(wg_module *module, int variable, const unsigned char *from, size_t bytes,
                           wg_stream *stream, wg_error *error)
{
    (void)error;
    wg_worker_request request = {.verb = WG_WORKER_WRITE, .index = variable, .bytes = bytes};
    request.memory = (unsigned char *)from;
    return queue(module, stream, request, NULL);
}

static bool read_variable(wg_module *module, int variable, unsigned char *to, size_t bytes,
                          wg_stream *stream, wg_error *error)
{
    (void)error;
    wg_worker_request request = {.verb = WG_WORKER_READ, .index = variable, .bytes = bytes};
    request.memory = to;
    return queue(module, stream, request, NULL);
}

static wg_cpu_index index_of(const int size[3])
{
    return (wg_cpu_index){(unsigned)size[0], (unsigned)size[1], (unsigned)size[2]};
}

static bool launch_kernel(wg_module *module, const wg_launch *launch, wg_stream *stream,
                          wg_error *error)
{
    if (launch->argument_bytes > WG_CPU_ARGUMENT_LIMIT)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a kernel's arguments take at most %d bytes, and these take %zu",
                       WG_CPU_ARGUMENT_LIMIT, launch->argument_bytes);
    wg_worker_request request = {.verb = WG_WORKER_LAUNCH,
                                 .index = launch->kernel,
                                 .blocks = index_of(launch->grid),
                                 .threads = index_of(launch->block),
                                 .bytes = launch->shared_bytes,
                                 .argument_bytes = launch->argument_bytes};
    return queue(module, stream, request, launch->arguments);
}

static void take_output(wg_module *base, wg_stream *stream, wg_text *out)
{
    (void)stream;
    cpu_module *module = (cpu_module *)base;
    pthread_mutex_lock(&module->lock);
    wg_mailbox *box = module->remote.mailbox;
    wg_text_add_bytes(out, box->output, WG_MIN(box->output_bytes, sizeof box->output));
    wg_output_count_dropped(out, box->dropped);
    box->output_bytes = box->dropped = 0;
    pthread_mutex_unlock(&module->lock);
}

static wg_kernel_usage usage(const wg_module *module, const wg_launch *launch)
{
    (void)module, (void)launch;
    return (wg_kernel_usage){-1, -1, -1, -1, -1};
}

int wg_cpu_module_object(const wg_module *module)
{
    return ((const cpu_module *)module)->object;
}

const wg_compiler_table wg_cpu_compiler = {
    .check = check,
    .compile = compile,
    .destroy = destroy,
    .write = write_variable,
    .read = read_variable,
    .launch = launch_kernel,
    .take_output = take_output,
    .usage = usage,
};
