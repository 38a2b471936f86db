#include <string.h>

#include "engine/state.h"

wg_engine *wg_engine_create(wg_device *device)
{
    wg_engine *engine = WG_NEW(wg_engine, 1);
    *engine = (wg_engine){.scope = {wg_engine_lookup}, .device = device, .block = {16, 16, 1}};
    return engine;
}

void wg_engine_destroy(wg_engine *engine)
{
    if (!engine)
        return;
    wg_passes_free(engine);
    wg_variables_free(engine);
    wg_textures_free(engine);
    wg_buffers_free(engine);
    wg_canvas_free(engine);
    wg_program_destroy(engine->program);
    free(engine);
}

// A start pass may have left its work in a variable, which the new module lacks.
static bool starts_variables(const wg_plan *plan)
{
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        WG_EACH (const int, variable, pass->variables)
            if (pass->at_start && plan->variables.items[*variable].is_state)
                return true;
    return false;
}

void wg_engine_adopt(wg_engine *engine, wg_program *program)
{
    const wg_plan *plan = program->plan;
    bool same_scene = engine->plan && strcmp(engine->plan->path, plan->path) == 0;
    wg_variables_free(engine);
    wg_program_destroy(engine->program);
    engine->program = program;
    engine->plan = program->plan;
    engine->module = engine->heap = NULL;
    engine->canvas = (wg_array){0};
    engine->epoch++;
    engine->keeps_state = wg_plan_keeps_state(plan);
    engine->is_animated = engine->keeps_state || wg_plan_varies(plan);
    engine->has_pointers = wg_plan_has_pointers(plan);
    // With no state to lose, an edited start pass shows at once.
    engine->must_restart |= !same_scene || !engine->keeps_state || starts_variables(plan);
    wg_buffers_adopt(engine);
    wg_textures_adopt(engine);
    wg_passes_adopt(engine);
}

const wg_program *wg_engine_program(const wg_engine *engine)
{
    return engine->program;
}

// The plan's path of the file that setting `name` would replace, or NULL.
static const char **file_named(wg_plan *plan, const char *name)
{
    WG_EACH (wg_buffer_plan, buffer, plan->buffers)
        if (strcmp(buffer->name, name) == 0)
            return &buffer->file;
    WG_EACH (wg_texture_plan, texture, plan->textures)
        if (strcmp(texture->name, name) == 0)
            return &texture->file;
    return NULL;
}

bool wg_engine_set(wg_engine *engine, const char *name, const char *value, wg_error *error)
{
    const char **file = file_named(engine->plan, name), *before = file ? *file : NULL;
    if (!wg_plan_set(engine->plan, name, value, error))
        return false;
    if (!wg_inputs_update(engine->program->inputs, engine->plan, error)) {
        if (file)
            *file = before;
        return false;
    }
    engine->epoch++;
    engine->must_restart |= wg_plan_only_starts_with(engine->plan, name);
    return true;
}

void wg_engine_restart(wg_engine *engine)
{
    engine->must_restart = true;
}

static void begin(wg_engine *engine, const wg_frame *frame)
{
    const wg_frame *last = &engine->frame;
    if (frame->target.width != last->target.width || frame->target.height != last->target.height ||
        memcmp(frame->block, last->block, sizeof last->block) != 0)
        engine->epoch++;
    engine->frame = *frame;
    engine->launches = 0;

    wg_module *module = frame->module ? frame->module : engine->program->module;
    if (module != engine->module || frame->module)
        wg_variables_forget(engine);
    engine->module = module;
    // Pointers lead into the heap and code of the module that made them.
    engine->must_restart |= engine->has_pointers && engine->heap != module;
}

static bool prepare(wg_engine *engine, wg_error *error)
{
    return wg_engine_compute_params(engine, error) && wg_passes_first_block(engine, error) &&
           wg_engine_compute_params(engine, error) && wg_buffers_allocate(engine, error) &&
           wg_textures_create(engine, error) && wg_variables_create(engine, error) &&
           wg_canvas_begin(engine, error);
}

static bool start(wg_engine *engine, wg_error *error)
{
    if (!engine->must_restart)
        return wg_buffers_start(engine, false, error) && wg_variables_fill(engine, error);
    if (!wg_variables_start(engine, error) || !wg_buffers_start(engine, true, error) ||
        !wg_variables_fill(engine, error) || !wg_passes_run(engine, true, error))
        return false;
    engine->must_restart = false;
    engine->heap = engine->module;
    return true;
}

bool wg_engine_rehearse(wg_engine *engine, const wg_frame *frame, wg_error *error)
{
    begin(engine, frame);
    if (prepare(engine, error) && wg_passes_work_out(engine, error))
        return true;
    wg_error_locate(error, (wg_place){.file = engine->plan->path});
    return false;
}

bool wg_engine_frame(wg_engine *engine, const wg_frame *frame, wg_error *error)
{
    begin(engine, frame);
    if (prepare(engine, error) && start(engine, error) && wg_passes_run(engine, false, error) &&
        wg_canvas_end(engine, error))
        return true;
    wg_error_locate(error, (wg_place){.file = engine->plan->path});
    return false;
}

bool wg_engine_is_animated(const wg_engine *engine)
{
    return engine->is_animated;
}

bool wg_engine_keeps_state(const wg_engine *engine)
{
    return engine->keeps_state;
}

wg_array wg_engine_buffer(const wg_engine *engine, int buffer)
{
    return engine->buffers.items[buffer].store.array;
}

wg_array wg_engine_canvas(const wg_engine *engine)
{
    return engine->canvas;
}

wg_array wg_engine_texels(const wg_engine *engine, int texture)
{
    return engine->textures.items[texture].texels;
}

uint64_t wg_engine_texture_handle(const wg_engine *engine, int texture)
{
    const wg_texture *made = engine->textures.items[texture].texture;
    return made ? wg_texture_handle(made) : 0;
}

wg_sampler wg_engine_sampler(const wg_engine *engine, int texture, const char **note)
{
    const wg_texture_state *state = &engine->textures.items[texture];
    *note = wg_text_string(&state->note);
    return state->texture ? state->settled : engine->plan->textures.items[texture].sampler;
}

wg_launch wg_engine_launch(const wg_engine *engine, int pass)
{
    wg_launch launch = engine->passes.items[pass].launch;
    launch.arguments = NULL;
    return launch;
}
