// Loads the scene and serves the program's requests.
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "compile/cpu/worker/worker.h"

wg_mailbox *wg_worker_mailbox;
wg_cpu_observer wg_worker_probes;

typedef struct {
    const wg_cpu_kernel *kernels;
    const wg_cpu_variable *variables;
} scene;

// PR_SET_PDEATHSIG would not do: it follows the thread that started us, not the program.
static void *exit_with_program(void *unused)
{
    (void)unused;
    struct pollfd socket = {.fd = WG_WORKER_SOCKET, .events = POLLRDHUP};
    while (poll(&socket, 1, -1) < 0 && errno == EINTR)
        continue;
    _exit(0);
}

// A plain C++ function's symbol is _Z, the length of its name, the name, and its argument types.
_Noreturn static void fail_on_undefined(const char *symbol)
{
    char *name = NULL;
    long length = strncmp(symbol, "_Z", 2) == 0 ? strtol(symbol + 2, &name, 10) : 0;
    wg_worker_fail(WG_BAD_SCENE, WG_FAULT_NONE, (wg_place){0},
                   "'%.*s' is declared and used, but defined nowhere",
                   length ? (int)length : (int)strlen(symbol), length ? name : symbol);
}

static scene load_scene(void)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", WG_WORKER_OBJECT);
    void *object = dlopen(path, RTLD_NOW);
    if (!object) {
        static const char undefined[] = "undefined symbol: ";
        const char *cause = dlerror(), *symbol = strstr(cause, undefined);
        if (symbol)
            fail_on_undefined(symbol + strlen(undefined));
        wg_worker_fail(WG_LACKING, WG_FAULT_NONE, (wg_place){0},
                       "cannot load the compiled scene: %s", cause);
    }
    const wg_cpu_observer *probes = dlsym(object, "wg_cpu_probes");
    if (probes)
        wg_worker_probes = *probes;
    return (scene){dlsym(object, "wg_cpu_kernels"), dlsym(object, "wg_cpu_variables")};
}

static void launch(const wg_cpu_kernel *kernel, const wg_worker_request *request)
{
    if (request->argument_bytes < kernel->argument_bytes)
        wg_worker_fail(WG_BAD_USAGE, WG_FAULT_NONE, (wg_place){0},
                       "it takes %lu bytes of arguments and was given %zu", kernel->argument_bytes,
                       request->argument_bytes);
    wg_pool_run(&(wg_job){
        .kernel = kernel,
        .grid = {request->blocks, request->threads, wg_worker_mailbox->arguments},
        .dynamic_shared_bytes = request->bytes,
    });
}

static void serve(const scene *loaded, wg_worker_request *request)
{
    wg_memory_refresh();
    if (request->verb == WG_WORKER_LAUNCH) {
        launch(&loaded->kernels[request->index], request);
        return;
    }
    const wg_cpu_variable *variable = &loaded->variables[request->index];
    unsigned char *own = (unsigned char *)variable->address + request->offset;
    unsigned char *other = request->memory ? request->memory : wg_worker_mailbox->arguments;
    if (request->verb == WG_WORKER_MEASURE)
        request->bytes = variable->bytes;
    else if (request->verb == WG_WORKER_WRITE)
        memcpy(own, other, request->bytes);
    else
        memcpy(other, own, request->bytes);
}

int main(void)
{
    wg_worker_mailbox =
        mmap(NULL, sizeof(wg_mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, WG_WORKER_MAILBOX, 0);
    if (wg_worker_mailbox == MAP_FAILED) {
        fputs("This program runs kernels for warpglass, which starts it by itself.\n", stderr);
        return WG_BAD_USAGE;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    wg_memory_reserve();
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, exit_with_program, NULL) != 0)
        wg_worker_fail(WG_LACKING, WG_FAULT_NONE, (wg_place){0}, "cannot start a thread");
    wg_pool_start(wg_worker_mailbox->threads);
    scene loaded = load_scene();
    char signal = 0;
    while (write(WG_WORKER_SOCKET, &signal, 1) == 1 && read(WG_WORKER_SOCKET, &signal, 1) == 1)
        serve(&loaded, &wg_worker_mailbox->request);
    _exit(0);
}
