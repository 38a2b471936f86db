// Modules and launches: what is checked once for both back ends.
#include <assert.h>
#include <inttypes.h>

#include "compile/backend.h"

static const wg_compiler_table *table_of(wg_backend backend)
{
    assert(backend == WG_BACKEND_CUDA || backend == WG_BACKEND_CPU);
    return backend == WG_BACKEND_CUDA ? &wg_cuda_compiler : &wg_cpu_compiler;
}

bool wg_compiler_check(wg_backend backend, wg_error *error)
{
    return table_of(backend)->check(error);
}

wg_module *wg_module_compile(wg_device *device, const wg_unit *unit,
                             const wg_compile_options *options, wg_error *error)
{
    const wg_compiler_table *table = table_of(wg_device_describe(device)->backend);
    const wg_compile_options plain = {0};
    wg_module *module = table->compile(device, unit, options ? options : &plain, error);
    if (!module && error->status == WG_BAD_SCENE)
        wg_error_locate(error, (wg_place){unit->path, 0});
    return module;
}

void wg_module_destroy(wg_module *module)
{
    if (!module)
        return;
    module->table->destroy(module);
    wg_arena_free(&module->arena);
    free(module);
}

const wg_notes *wg_module_notes(const wg_module *module)
{
    return &module->notes;
}

size_t wg_module_variable_bytes(const wg_module *module, int variable)
{
    assert(variable >= 0 && variable < module->variable_bytes.count);
    return module->variable_bytes.items[variable];
}

static bool check_span(const wg_module *module, int variable, size_t bytes, wg_error *error)
{
    size_t size = wg_module_variable_bytes(module, variable);
    return bytes <= size ||
           WG_FAIL(error, WG_BAD_SCENE, "%zu bytes do not fit a variable of %zu", bytes, size);
}

bool wg_module_write(wg_module *module, int variable, const unsigned char *from, size_t bytes,
                     wg_stream *stream, wg_error *error)
{
    return check_span(module, variable, bytes, error) &&
           module->table->write(module, variable, from, bytes, stream, error);
}

bool wg_module_read(wg_module *module, int variable, unsigned char *to, size_t bytes,
                    wg_stream *stream, wg_error *error)
{
    return check_span(module, variable, bytes, error) &&
           module->table->read(module, variable, to, bytes, stream, error);
}

static bool check_axes(const char *shape, const char *unit, const int size[3], const int most[3],
                       wg_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] < 1 || size[axis] > most[axis])
            return WG_FAIL(error, WG_BAD_SCENE,
                           "a %s has from 1 to %d %s along %c, and this one has %d", shape,
                           most[axis], unit, "xyz"[axis], size[axis]);
    return true;
}

static bool check_block(const wg_device_info *info, const int block[3], wg_error *error)
{
    double threads = (double)block[0] * block[1] * block[2];
    if (threads > info->max_block_threads)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a block of %d x %d x %d is %.0f threads, and a block holds at most %d\n"
                       "Use smaller blocks, such as block=16,16 or block=256, and more of them.",
                       block[0], block[1], block[2], threads, info->max_block_threads);
    return check_axes("block", "threads", block, info->max_block, error);
}

static bool check_shared(const wg_device_info *info, size_t fixed, size_t dynamic, wg_error *error)
{
    size_t most = info->max_shared_bytes;
    if (dynamic <= most && fixed <= most - dynamic)
        return true;
    return WG_FAIL(error, WG_BAD_SCENE,
                   "a block has at most %zu bytes of shared memory, and this one needs %zu static "
                   "and %zu dynamic\nUse a smaller tile, or a smaller shared=.",
                   most, fixed, dynamic);
}

bool wg_module_launch(wg_module *module, const wg_launch *launch, wg_stream *stream,
                      wg_error *error)
{
    assert(launch->kernel >= 0 && launch->kernel < module->static_shared_bytes.count);
    const wg_device_info *info = wg_device_describe(module->device);
    return check_block(info, launch->block, error) &&
           check_axes("grid", "blocks", launch->grid, info->max_grid, error) &&
           check_shared(info, module->static_shared_bytes.items[launch->kernel],
                        launch->shared_bytes, error) &&
           module->table->launch(module, launch, stream, error);
}

void wg_module_take_output(wg_module *module, wg_stream *stream, wg_text *out)
{
    module->table->take_output(module, stream, out);
}

void wg_output_count_dropped(wg_text *out, uint64_t calls)
{
    if (!calls)
        return;
    if (out->length && out->data[out->length - 1] != '\n')
        wg_text_add(out, "\n");
    wg_text_printf(out, "... and %" PRIu64 " more printf calls were dropped\n", calls);
}

wg_kernel_usage wg_module_usage(const wg_module *module, const wg_launch *launch)
{
    assert(launch->kernel >= 0 && launch->kernel < module->static_shared_bytes.count);
    return module->table->usage(module, launch);
}

void wg_listing_free(wg_listing *listing)
{
    wg_text_free(&listing->ptx);
    wg_text_free(&listing->cubin);
    wg_text_free(&listing->assembler_log);
    wg_text_free(&listing->symbols);
}
