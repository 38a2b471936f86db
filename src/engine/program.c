#include "engine/program.h"

#include "base/clock.h"
#include "base/file.h"
#include "engine/inputs.h"

static const double table_timeout = 60;

// The compiler has worked out every type and constant, and left them in the unit's last variable.
static bool bind(wg_program *program, wg_device *device, wg_error *error)
{
    int variable = wg_scene_unit(program->scene)->variables.count - 1;
    size_t bytes = wg_module_variable_bytes(program->module, variable);
    unsigned char *table = WG_NEW(unsigned char, bytes);
    wg_stream *stream = wg_stream_create(device, error);
    unsigned char *copy = stream ? wg_device_alloc(device, bytes, error) : NULL;
    if (copy && wg_module_read(program->module, variable, copy, bytes, stream, error) &&
        wg_stream_download(stream, table, copy, bytes, error) &&
        wg_stream_finish(stream, table_timeout, error))
        program->plan = wg_scene_bind(program->scene, table, bytes, error);
    wg_stream_destroy(stream);
    wg_device_release(device, copy);
    free(table);
    return program->plan != NULL;
}

static bool read_inputs(wg_program *program, wg_arena *arena, wg_strings *files, wg_error *error)
{
    WG_EACH (const wg_buffer_plan, buffer, program->plan->buffers)
        if (buffer->file)
            wg_strings_add(files, arena, buffer->file);
    WG_EACH (const wg_texture_plan, texture, program->plan->textures)
        if (texture->file)
            wg_strings_add(files, arena, texture->file);
    program->inputs = wg_inputs_create(program->plan);
    return wg_inputs_update(program->inputs, program->plan, error);
}

wg_program *wg_program_build(wg_device *device, const wg_scene_request *request,
                             const wg_compile_options *options, wg_arena *arena, wg_strings *files,
                             wg_error *error)
{
    double start = wg_now();
    wg_program *program = WG_NEW(wg_program, 1);
    program->scene = wg_scene_read(request, arena, files, error);
    program->stamp = wg_files_stamp(files);
    if (program->scene)
        program->module = wg_module_compile(device, wg_scene_unit(program->scene), options, error);
    if (!program->module || !bind(program, device, error) ||
        !read_inputs(program, arena, files, error)) {
        wg_program_destroy(program);
        return NULL;
    }
    program->seconds = wg_now() - start;
    return program;
}

void wg_program_destroy(wg_program *program)
{
    if (!program)
        return;
    wg_inputs_destroy(program->inputs, program->plan);
    wg_module_destroy(program->module);
    wg_scene_destroy(program->scene);
    free(program);
}
