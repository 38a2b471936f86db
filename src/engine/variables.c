// __constant__ and __device__ variables.
#include <string.h>

#include "engine/state.h"

void wg_variables_free(wg_engine *engine)
{
    WG_EACH (wg_variable_state, variable, engine->variables) {
        wg_device_release(engine->device, variable->content);
        wg_device_release(engine->device, variable->initial);
        free(variable->filled);
    }
    free(engine->variables.items);
    memset(&engine->variables, 0, sizeof engine->variables);
}

static int buffer_of(const wg_plan *plan, int variable)
{
    for (int i = 0; i < plan->buffers.count; i++)
        if (plan->buffers.items[i].variable == variable)
            return i;
    return -1;
}

static bool create(wg_engine *engine, int index, wg_error *error)
{
    const wg_variable_plan *plan = &engine->plan->variables.items[index];
    wg_module *module = engine->program->module;
    size_t bytes = wg_module_variable_bytes(module, index);
    WG_PUSH(engine->variables,
            (wg_variable_state){.bytes = bytes, .buffer = buffer_of(engine->plan, index)});
    wg_variable_state *variable = &engine->variables.items[index];
    if (variable->buffer < 0 && !plan->is_state && !plan->fills.count)
        return true;
    variable->initial = wg_device_alloc(engine->device, bytes, error);
    if (!variable->initial ||
        !wg_module_read(module, index, variable->initial, bytes, engine->frame.stream, error))
        return false;
    if (variable->buffer >= 0)
        return true;
    variable->content = wg_device_alloc(engine->device, bytes, error);
    return variable->content &&
           wg_stream_copy(engine->frame.stream, variable->content, variable->initial, bytes, error);
}

bool wg_variables_create(wg_engine *engine, wg_error *error)
{
    for (int i = engine->variables.count; i < engine->plan->variables.count; i++) {
        if (!create(engine, i, error)) {
            wg_error ignored;
            wg_stream_finish(engine->frame.stream, 1, &ignored);
            wg_variables_free(engine);
            return false;
        }
    }
    return true;
}

void wg_variables_forget(wg_engine *engine)
{
    WG_EACH (wg_variable_state, variable, engine->variables) {
        variable->stale = true;
        variable->copied = 0;
    }
}

bool wg_variables_start(wg_engine *engine, wg_error *error)
{
    wg_variables_forget(engine);
    WG_EACH (wg_variable_state, variable, engine->variables) {
        free(variable->filled);
        variable->filled = NULL;
        if (variable->content && !wg_stream_copy(engine->frame.stream, variable->content,
                                                 variable->initial, variable->bytes, error))
            return false;
    }
    return true;
}

static size_t bytes_of(const wg_plan *plan, const wg_fill *fill)
{
    if (fill->origin == WG_FROM_PARAM)
        return wg_scalar_size(fill->scalar) * (size_t)plan->params.items[fill->index].count;
    return fill->origin == WG_FROM_EXPR ? wg_scalar_size(fill->scalar) : sizeof(uint64_t);
}

// Only what has changed is written, so that a kernel's own changes to the variable last.
static bool fill(wg_engine *engine, wg_variable_state *variable, const wg_fills *fills,
                 wg_error *error)
{
    unsigned char *now = WG_NEW(unsigned char, variable->bytes), *before = variable->filled;
    bool ok = wg_engine_fill(engine, fills, false, now, error);
    WG_EACH (const wg_fill, part, *fills) {
        size_t at = part->offset, bytes = bytes_of(engine->plan, part);
        if (!ok || (before && memcmp(before + at, now + at, bytes) == 0))
            continue;
        ok = wg_stream_upload(engine->frame.stream, variable->content + at, now + at, bytes, error);
        variable->stale = true;
    }
    free(before);
    variable->filled = now;
    return ok;
}

bool wg_variables_fill(wg_engine *engine, wg_error *error)
{
    for (int i = 0; i < engine->variables.count; i++) {
        const wg_fills *fills = &engine->plan->variables.items[i].fills;
        wg_variable_state *variable = &engine->variables.items[i];
        if (fills->count && variable->content && !fill(engine, variable, fills, error))
            return false;
    }
    return true;
}

static bool send_buffer(wg_engine *engine, int index, wg_error *error)
{
    wg_variable_state *variable = &engine->variables.items[index];
    const wg_store *store = &engine->buffers.items[variable->buffer].store;
    const wg_buffer_plan *plan = &engine->plan->buffers.items[variable->buffer];
    size_t bytes = wg_array_bytes(&store->array);
    if (bytes > variable->bytes)
        return WG_FAIL_AT(error, plan->place,
                          "buffer '%s' has %zu bytes, but the variable of that name holds %zu",
                          plan->name, bytes, variable->bytes);
    if (variable->copied == store->version)
        return true;
    variable->copied = store->version;
    return wg_module_write(engine->module, index, store->array.data, bytes, engine->frame.stream,
                           error);
}

bool wg_variables_send(wg_engine *engine, const wg_pass_plan *pass, wg_error *error)
{
    WG_EACH (const int, index, pass->variables) {
        wg_variable_state *variable = &engine->variables.items[*index];
        if (!wg_textures_refresh(engine, &engine->plan->variables.items[*index].fills, error) ||
            (variable->buffer >= 0 && !send_buffer(engine, *index, error)))
            return false;
        if (variable->stale && variable->content &&
            !wg_module_write(engine->module, *index, variable->content, variable->bytes,
                             engine->frame.stream, error))
            return false;
        variable->stale = false;
    }
    return true;
}

bool wg_variables_fetch(wg_engine *engine, const wg_pass_plan *pass, wg_error *error)
{
    WG_EACH (const int, index, pass->variables) {
        wg_variable_state *variable = &engine->variables.items[*index];
        if (!engine->plan->variables.items[*index].is_state)
            continue;
        unsigned char *to = variable->content;
        size_t bytes = variable->bytes;
        if (variable->buffer >= 0) {
            wg_store *store = &engine->buffers.items[variable->buffer].store;
            to = store->array.data;
            bytes = wg_array_bytes(&store->array);
            variable->copied = store->version = ++engine->writes;
        }
        if (!wg_module_read(engine->module, *index, to, bytes, engine->frame.stream, error))
            return false;
    }
    return true;
}
