// The cuda back end's table: loading what NVRTC built, and launching it.
#include <string.h>

#include "compile/backend.h"
#include "compile/cuda/build.h"
#include "compile/cuda/native.h"
#include "compile/cuda/output.h"
#include "compile/cuda/ptx.h"
#include "compile/cuda/toolkit.h"
#include "device/cuda/state.h"

enum { OUTPUT_BYTES = 256 << 10, MOST_STACK_BYTES = 16 << 10, MOST_HEAP_BYTES = 512 << 20 };

// The variable __wg_output of printf.cuh.
typedef struct {
    unsigned char *records;
    uint64_t capacity, used, dropped;
} output_state;

typedef struct {
    CUfunction function;
    const char *name, *symbol;
    size_t argument_bytes;
    int registers, local_bytes, most_threads;
} cuda_kernel;

typedef struct {
    wg_module base;
    wg_cuda_device *cuda;
    CUmodule loaded;
    WG_LIST(cuda_kernel) kernels;
    WG_LIST(unsigned char *) variables;
    unsigned char *output; // __wg_output, or NULL without printf
    output_state empty_output;
} cuda_module;

static bool check(wg_error *error)
{
    return wg_toolkit_find(error) != NULL;
}

// The defaults, 1 KB of stack and 8 MB of heap, are too small for a ray tracer. Every thread that
// the GPU can hold gets a stack, so only modules that need more ask for it.
static void raise_limits(wg_cuda_device *cuda, const char *ptx)
{
    bool deep = wg_ptx_needs_deep_stack(ptx), allocates = wg_ptx_allocates(ptx);
    if (!deep && !allocates)
        return;
    size_t share = wg_device_free_bytes(&cuda->base) / 8, stack = 0, heap = 0;
    size_t threads = (size_t)cuda->base.info.processors * (size_t)cuda->processor_threads;
    size_t wanted_stack = WG_MIN(share / threads / 1024 * 1024, MOST_STACK_BYTES);
    size_t wanted_heap = WG_MIN(share, MOST_HEAP_BYTES);
    cudaDeviceGetLimit(&stack, cudaLimitStackSize);
    cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
    if (deep && stack < wanted_stack)
        cudaDeviceSetLimit(cudaLimitStackSize, wanted_stack);
    if (allocates && heap < wanted_heap)
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, wanted_heap);
}

static bool load_image(cuda_module *module, const wg_listing *listing, wg_error *error)
{
    raise_limits(module->cuda, listing->ptx.data);
    const wg_text *image = listing->cubin.length ? &listing->cubin : &listing->ptx;
    CUresult code = module->cuda->driver.cuModuleLoadData(&module->loaded, image->data);
    return wg_cuda_check_driver(module->base.device, code, "cuModuleLoadData", error);
}

static int attribute(const cuda_module *module, CUfunction function, CUfunction_attribute which)
{
    int value = 0;
    module->cuda->driver.cuFuncGetAttribute(&value, which, function);
    return value;
}

static bool find_kernel(cuda_module *module, const char *name, const char *symbol, const char *ptx,
                        wg_error *error)
{
    wg_module *base = &module->base;
    const wg_driver *driver = &module->cuda->driver;
    CUfunction function = NULL;
    CUresult code = driver->cuModuleGetFunction(&function, module->loaded, symbol);
    if (code == CUDA_ERROR_NOT_FOUND)
        return WG_FAIL(error, WG_BAD_SCENE, "%s is not a __global__ function", name);
    if (!wg_cuda_check_driver(base->device, code, "cuModuleGetFunction", error))
        return false;

    // Without asking, a block gets no more than 48 KB.
    int fixed = attribute(module, function, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    driver->cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                               (int)base->device->info.max_shared_bytes - fixed);
    WG_ARENA_PUSH(&base->arena, base->static_shared_bytes, (size_t)fixed);
    WG_ARENA_PUSH(
        &base->arena, module->kernels,
        (cuda_kernel){function, wg_arena_strdup(&base->arena, name),
                      wg_arena_strdup(&base->arena, symbol), wg_ptx_argument_bytes(ptx, symbol),
                      attribute(module, function, CU_FUNC_ATTRIBUTE_NUM_REGS),
                      attribute(module, function, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
                      attribute(module, function, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)});
    return true;
}

// NULL where there is none. `bytes` may be NULL.
static unsigned char *address_of(const cuda_module *module, const char *symbol, size_t *bytes)
{
    CUdeviceptr address = 0;
    module->cuda->driver.cuModuleGetGlobal(&address, bytes, module->loaded, symbol);
    return (unsigned char *)address; // NOLINT(performance-no-int-to-ptr): the driver's type for one
}

// Asking the driver for what is not there would be an error to compute-sanitizer.
static unsigned char *optional_address(const cuda_module *module, const char *ptx,
                                       const char *symbol)
{
    return strstr(ptx, symbol) ? address_of(module, symbol, NULL) : NULL;
}

static bool find_symbols(cuda_module *module, const wg_unit *unit, const wg_build *build,
                         wg_error *error)
{
    wg_module *base = &module->base;
    for (int i = 0; i < build->kernels.count; i++)
        if (!find_kernel(module, unit->kernels.items[i].name, build->kernels.items[i],
                         build->listing.ptx.data, error))
            return false;
    for (int i = 0; i < build->variables.count; i++) {
        size_t bytes = 0;
        unsigned char *address = address_of(module, build->variables.items[i], &bytes);
        if (!address)
            return WG_FAIL(
                error, WG_BAD_SCENE, "%s is not a __device__ or __constant__ variable",
                (i < unit->variables.count ? unit->variables : build->variables).items[i]);
        WG_ARENA_PUSH(&base->arena, module->variables, address);
        WG_ARENA_PUSH(&base->arena, base->variable_bytes, bytes);
    }
    return true;
}

static bool set_now(const cuda_module *module, unsigned char *to, const void *value, size_t bytes,
                    wg_error *error)
{
    cudaStream_t stream = module->cuda->chores;
    wg_cuda_scope scope = wg_cuda_enter(module->base.device);
    cudaError_t code = cudaMemcpyAsync(to, value, bytes, cudaMemcpyHostToDevice, stream);
    if (code == cudaSuccess)
        code = cudaStreamSynchronize(stream);
    wg_cuda_leave(scope);
    return wg_cuda_check(module->base.device, code, "cudaMemcpyAsync", error);
}

// Tells assert.cuh and printf.cuh, where the module has them, which host memory to write.
static bool connect_reports(cuda_module *module, const char *ptx, wg_error *error)
{
    unsigned char *assertion = optional_address(module, ptx, "__wg_assert");
    if (assertion && !set_now(module, assertion, &module->cuda->assert_report,
                              sizeof(wg_assert_report *), error))
        return false;
    module->output = optional_address(module, ptx, "__wg_output");
    if (!module->output)
        return true;
    output_state *empty = &module->empty_output;
    *empty = (output_state){.records = wg_cuda_host_alloc(module->base.device, OUTPUT_BYTES, error),
                            .capacity = OUTPUT_BYTES};
    return empty->records && set_now(module, module->output, empty, sizeof *empty, error);
}

static wg_module *load(wg_device *device, const wg_unit *unit, wg_build *build, wg_error *error)
{
    cuda_module *module = WG_NEW(cuda_module, 1);
    module->base = (wg_module){
        .table = &wg_cuda_compiler, .device = device, .arena = build->arena, .notes = build->notes};
    build->arena = (wg_arena){0};
    module->cuda = wg_cuda_device_of(device);

    wg_cuda_scope scope = wg_cuda_enter(device);
    bool ok = wg_cuda_usable(device, error) && load_image(module, &build->listing, error) &&
              find_symbols(module, unit, build, error) &&
              connect_reports(module, build->listing.ptx.data, error);
    wg_cuda_leave(scope);
    if (ok)
        return &module->base;
    wg_module_destroy(&module->base);
    return NULL;
}

static wg_module *compile(wg_device *device, const wg_unit *unit, const wg_compile_options *options,
                          wg_error *error)
{
    wg_build build;
    bool built = wg_build_unit(unit, device->info.architecture, options, &build, error);
    wg_module *module = built ? load(device, unit, &build, error) : NULL;
    wg_build_free(&build);
    return module;
}

static void destroy(wg_module *base)
{
    cuda_module *module = (cuda_module *)base;
    if (module->loaded)
        WG_CUDA_TRY(base->device, module->cuda->driver.cuModuleUnload(module->loaded));
    wg_cuda_host_release(base->device, module->empty_output.records);
}

static bool write_variable(wg_module *base, int variable, const unsigned char *from, size_t bytes,
                           wg_stream *stream, wg_error *error)
{
    return wg_stream_copy(stream, ((cuda_module *)base)->variables.items[variable], from, bytes,
                          error);
}

static bool read_variable(wg_module *base, int variable, unsigned char *to, size_t bytes,
                          wg_stream *stream, wg_error *error)
{
    return wg_stream_copy(stream, to, ((cuda_module *)base)->variables.items[variable], bytes,
                          error);
}

static int threads_of(const wg_launch *launch)
{
    return launch->block[0] * launch->block[1] * launch->block[2];
}

static bool check_launch(const cuda_kernel *kernel, const wg_launch *launch, wg_error *error)
{
    if (threads_of(launch) > kernel->most_threads)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a block of %s holds at most %d threads, and this one has %d\n"
                       "The limit comes from its __launch_bounds__, or from its %d registers for "
                       "each thread. Use a smaller block.",
                       kernel->name, kernel->most_threads, threads_of(launch), kernel->registers);
    return launch->argument_bytes >= kernel->argument_bytes ||
           WG_FAIL(error, WG_BAD_USAGE, "%s takes %zu bytes of arguments, and was given %zu",
                   kernel->name, kernel->argument_bytes, launch->argument_bytes);
}

static bool launch_kernel(wg_module *base, const wg_launch *launch, wg_stream *stream,
                          wg_error *error)
{
    const cuda_module *module = (const cuda_module *)base;
    cuda_kernel *kernel = &module->kernels.items[launch->kernel];
    if (!wg_cuda_usable(base->device, error) || !check_launch(kernel, launch, error))
        return false;

    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver's own markers
    void *arguments[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, (void *)launch->arguments,
                         CU_LAUNCH_PARAM_BUFFER_SIZE, &kernel->argument_bytes, CU_LAUNCH_PARAM_END};
    const int *grid = launch->grid, *block = launch->block;
    wg_cuda_scope scope = wg_cuda_enter(base->device);
    CUresult code = module->cuda->driver.cuLaunchKernel(
        kernel->function, (unsigned)grid[0], (unsigned)grid[1], (unsigned)grid[2],
        (unsigned)block[0], (unsigned)block[1], (unsigned)block[2], (unsigned)launch->shared_bytes,
        wg_cuda_stream(stream), NULL, kernel->argument_bytes ? arguments : NULL);
    wg_cuda_leave(scope);
    return wg_cuda_check_driver(base->device, code, "cuLaunchKernel", error);
}

static void take_output(wg_module *base, wg_stream *stream, wg_text *out)
{
    const cuda_module *module = (const cuda_module *)base;
    unsigned char *records = module->empty_output.records;
    if (!records || !records[0])
        return;
    wg_output_format(records, OUTPUT_BYTES, out);
    memset(records, 0, OUTPUT_BYTES);

    // On a lost device these fail, and what was printed before the fault is all that there is.
    output_state state = {0};
    wg_error ignored;
    if (wg_stream_download(stream, (unsigned char *)&state, module->output, sizeof state, &ignored))
        set_now(module, module->output, &module->empty_output, sizeof state, &ignored);
    wg_output_count_dropped(out, state.dropped);
}

static wg_kernel_usage usage(const wg_module *base, const wg_launch *launch)
{
    const cuda_module *module = (const cuda_module *)base;
    const cuda_kernel *kernel = &module->kernels.items[launch->kernel];
    int blocks = 0, warps = (threads_of(launch) + 31) / 32;
    WG_CUDA_TRY(base->device,
                module->cuda->driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                    &blocks, kernel->function, threads_of(launch), launch->shared_bytes));
    return (wg_kernel_usage){.registers = kernel->registers,
                             .static_shared_bytes =
                                 (int)base->static_shared_bytes.items[launch->kernel],
                             .local_bytes = kernel->local_bytes,
                             .resident_blocks = blocks,
                             .occupancy = blocks * warps * 32.0 / module->cuda->processor_threads};
}

const char *wg_cuda_kernel_symbol(const wg_module *module, int kernel)
{
    return ((const cuda_module *)module)->kernels.items[kernel].symbol;
}

uint64_t wg_cuda_variable_address(const wg_module *module, int variable)
{
    return (uintptr_t)((const cuda_module *)module)->variables.items[variable];
}

size_t wg_cuda_stack_bytes(const wg_module *module)
{
    size_t bytes = 0;
    WG_CUDA_TRY(module->device, cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
    return bytes;
}

const wg_compiler_table wg_cuda_compiler = {
    .check = check,
    .compile = compile,
    .destroy = destroy,
    .write = write_variable,
    .read = read_variable,
    .launch = launch_kernel,
    .take_output = take_output,
    .usage = usage,
};
