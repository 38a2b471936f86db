// The values that expressions and arguments take in a frame.
#include <string.h>

#include "engine/state.h"

static bool built_in(const wg_engine *engine, const char *name, wg_number *value)
{
    const wg_frame *frame = &engine->frame;
    const struct {
        const char *name;
        wg_number value;
    } known[] = {
        {"width", wg_integer(frame->target.width)},
        {"height", wg_integer(frame->target.height)},
        {"canvas.width", wg_integer(frame->target.width)},
        {"canvas.height", wg_integer(frame->target.height)},
        {"time", wg_real(frame->time)},
        {"dt", wg_real(frame->dt)},
        {"frame", wg_integer(frame->number)},
        {"ticks", wg_integer(frame->number)},
        {"mouse.x", wg_real(frame->mouse[0])},
        {"mouse.y", wg_real(frame->mouse[1])},
        {"mouse.z", wg_real(frame->mouse[2])},
        {"mouse.w", wg_real(frame->mouse[3])},
        {"block_x", wg_integer(engine->block[0])},
        {"block_y", wg_integer(engine->block[1])},
        {"block_z", wg_integer(engine->block[2])},
    };
    for (int i = 0; i < WG_COUNT(known); i++) {
        if (strcmp(name, known[i].name) == 0) {
            *value = known[i].value;
            return true;
        }
    }
    return false;
}

// The axis that `name` asks of `owner` ("a_height" of "a" is 1), or -1.
static int axis_of(const char *name, const char *owner)
{
    static const char *const endings[] = {"_width", "_height", "_depth"};
    for (int axis = 0; axis < 3 && wg_starts_with(name, owner); axis++)
        if (strcmp(name + strlen(owner), endings[axis]) == 0)
            return axis;
    return -1;
}

static bool side_of(const wg_array *array, int axis, wg_number *value)
{
    const int sides[] = {array->width, array->height, array->depth};
    *value = wg_integer(WG_MAX(sides[axis], 1));
    return true;
}

// Worked out afresh, so that one buffer's size may depend on that of a later one.
static bool buffer_side(const wg_engine *engine, int buffer, int axis, wg_number *value)
{
    enum { DEEPEST = 8 }; // ends a circle of sizes
    static _Thread_local int depth;
    const wg_buffer_plan *plan = &engine->plan->buffers.items[buffer];
    if (plan->file)
        return side_of(&engine->program->inputs->buffers[buffer].array, axis, value);
    int side = 1;
    wg_error reported_when_allocating;
    depth++;
    bool ok = axis >= plan->size.count ||
              (depth < DEEPEST && wg_measure_count(plan->size.axes[axis], &engine->scope,
                                                   (wg_subject){"size", plan->name, plan->place}, 1,
                                                   &side, &reported_when_allocating));
    depth--;
    *value = wg_integer(side);
    return ok;
}

static bool resource_side(const wg_engine *engine, const char *name, wg_number *value)
{
    const wg_plan *plan = engine->plan;
    for (int i = 0; i < plan->buffers.count; i++) {
        int axis = axis_of(name, plan->buffers.items[i].name);
        if (axis >= 0)
            return buffer_side(engine, i, axis, value);
    }
    for (int i = 0; i < plan->textures.count; i++) {
        const wg_texture_plan *texture = &plan->textures.items[i];
        int axis = axis_of(name, texture->name);
        if (axis >= 0)
            return texture->file ? side_of(&engine->program->inputs->textures[i].array, axis, value)
                                 : buffer_side(engine, texture->buffer, axis, value);
    }
    return false;
}

bool wg_engine_lookup(const wg_scope *scope, const char *name, wg_number *value)
{
    const wg_engine *engine = (const wg_engine *)scope;
    return wg_plan_lookup(engine->plan, name, value) || built_in(engine, name, value) ||
           resource_side(engine, name, value);
}

static void store_number(wg_scalar scalar, unsigned char *at, wg_number number)
{
    // A double would lose the low bits of a wide integer.
    if (number.is_integer && !wg_scalar_is_float(scalar) && scalar != WG_BOOL)
        memcpy(at, &number.integer, wg_scalar_size(scalar));
    else
        wg_scalar_store(scalar, at, number.real);
}

bool wg_engine_compute_params(wg_engine *engine, wg_error *error)
{
    WG_EACH (wg_param, param, engine->plan->params) {
        wg_number number;
        if (!param->computed)
            continue;
        if (!wg_expr_eval(param->computed, &engine->scope, &number, error))
            return false;
        unsigned char held[8];
        store_number(param->scalar, held, number);
        for (int i = 0; i < param->count; i++)
            param->values[i] = wg_scalar_load(param->scalar, held);
    }
    return true;
}

static bool fill_value(const wg_engine *engine, const wg_fill *fill, unsigned char *at,
                       wg_error *error)
{
    if (fill->origin == WG_FROM_PARAM) {
        const wg_param *param = &engine->plan->params.items[fill->index];
        for (int i = 0; i < param->count; i++, at += wg_scalar_size(fill->scalar))
            wg_scalar_store(fill->scalar, at, param->values[i]);
        return true;
    }
    wg_number number;
    if (!wg_expr_eval(fill->expr, &engine->scope, &number, error))
        return false;
    store_number(fill->scalar, at, number);
    return true;
}

bool wg_engine_fill(const wg_engine *engine, const wg_fills *fills, bool addresses_only,
                    unsigned char *bytes, wg_error *error)
{
    WG_EACH (const wg_fill, fill, *fills) {
        uint64_t address;
        if (fill->origin == WG_FROM_CANVAS)
            address = (uintptr_t)engine->canvas.data;
        else if (fill->origin == WG_FROM_BUFFER)
            address = (uintptr_t)engine->buffers.items[fill->index].store.array.data;
        else if (fill->origin == WG_FROM_TEXTURE)
            address = wg_engine_texture_handle(engine, fill->index);
        else if (addresses_only || fill_value(engine, fill, bytes + fill->offset, error))
            continue;
        else
            return false;
        memcpy(bytes + fill->offset, &address, sizeof address);
    }
    return true;
}
