#include <string.h>

#include "engine/state.h"

static void release(wg_engine *engine, wg_buffer_state *buffer)
{
    wg_device_release(engine->device, buffer->store.array.data);
    buffer->store.array.data = NULL;
}

void wg_buffers_free(wg_engine *engine)
{
    WG_EACH (wg_buffer_state, buffer, engine->buffers) {
        release(engine, buffer);
        free(buffer->name);
    }
    free(engine->buffers.items);
    memset(&engine->buffers, 0, sizeof engine->buffers);
}

static wg_buffer_state take_namesake(wg_engine *engine, const char *name)
{
    WG_EACH (wg_buffer_state, old, engine->buffers) {
        if (old->name && strcmp(old->name, name) == 0) {
            wg_buffer_state taken = *old;
            *old = (wg_buffer_state){0};
            return taken;
        }
    }
    return (wg_buffer_state){.name = wg_strdup(name)};
}

void wg_buffers_adopt(wg_engine *engine)
{
    int count = engine->plan->buffers.count;
    wg_buffer_state *buffers = WG_NEW(wg_buffer_state, count);
    for (int i = 0; i < count; i++)
        buffers[i] = take_namesake(engine, engine->plan->buffers.items[i].name);
    wg_buffers_free(engine);
    engine->buffers.items = buffers;
    engine->buffers.count = engine->buffers.capacity = count;
}

static uint64_t recipe_of(const wg_buffer_plan *plan, const wg_input *input)
{
    uint64_t recipe = plan->file ? input->digest : 0;
    recipe = wg_digest(recipe, (const unsigned char *)plan->init_text, strlen(plan->init_text));
    recipe =
        wg_digest(recipe, (const unsigned char *)plan->element.type, strlen(plan->element.type));
    return wg_digest(recipe, (const unsigned char *)plan->values.items,
                     (size_t)plan->values.count * sizeof(double));
}

static bool measure(wg_engine *engine, int index, wg_array *layout, wg_error *error)
{
    const wg_buffer_plan *plan = &engine->plan->buffers.items[index];
    const wg_input *input = &engine->program->inputs->buffers[index];
    engine->buffers.items[index].dimensions = plan->file ? input->dimensions : plan->size.count;
    *layout = plan->file ? input->array : plan->element.layout;
    if (plan->file)
        return true;
    int size[3];
    wg_subject subject = {"size", plan->name, plan->place};
    if (!wg_measure_extent(&plan->size, &engine->scope, subject, size, error))
        return false;
    if (!plan->size.count && plan->values.count)
        size[0] = WG_MAX(plan->values.count / WG_MAX(layout->channels, 1), 1);
    return wg_measure_array(layout, size, subject, error);
}

static bool allocate(wg_engine *engine, int index, wg_error *error)
{
    const wg_buffer_plan *plan = &engine->plan->buffers.items[index];
    wg_buffer_state *buffer = &engine->buffers.items[index];
    wg_array layout;
    if (!measure(engine, index, &layout, error))
        return false;
    uint64_t recipe = recipe_of(plan, &engine->program->inputs->buffers[index]);
    engine->must_restart |= recipe != buffer->recipe;
    buffer->recipe = recipe;
    if (buffer->store.array.data && wg_array_same_layout(&layout, &buffer->store.array))
        return true;

    release(engine, buffer);
    engine->must_restart = true;
    engine->epoch++;
    buffer->store.array = wg_array_resolve(layout);
    buffer->store.array.data = wg_device_alloc(engine->device, wg_array_bytes(&layout), error);
    return buffer->store.array.data ||
           WG_FAIL_AT(error, plan->place, "buffer '%s': %s", plan->name, error->message);
}

bool wg_buffers_allocate(wg_engine *engine, wg_error *error)
{
    for (int i = 0; i < engine->buffers.count; i++)
        if (!allocate(engine, i, error))
            return false;
    return true;
}

static bool upload_values(wg_engine *engine, const wg_buffer_plan *plan, const wg_array *array,
                          wg_error *error)
{
    size_t channels = (size_t)array->channels, room = wg_array_count(array) * channels;
    if ((size_t)plan->values.count > room)
        return WG_FAIL_AT(error, plan->place, "values= lists %d numbers, but '%s' holds only %zu",
                          plan->values.count, plan->name, room);
    wg_array host = *array;
    if (!wg_array_alloc(&host, error))
        return false;
    for (size_t i = 0; i < (size_t)plan->values.count; i++)
        wg_array_put(&host, i / channels, (int)(i % channels), plan->values.items[i]);
    bool ok = wg_stream_upload(engine->frame.stream, array->data, host.data, wg_array_bytes(array),
                               error);
    free(host.data);
    return ok;
}

static bool run_init(wg_engine *engine, const wg_buffer_plan *plan, const wg_array *array,
                     wg_error *error)
{
    enum { BLOCK = 256, ARGUMENT_BYTES = sizeof(uint64_t) + 3 * sizeof(int) };
    const struct {
        uint64_t data;
        int width, height, depth;
    } arguments = {(uintptr_t)array->data, array->width, array->height, array->depth};
    wg_launch launch = {.kernel = plan->init_kernel,
                        .grid = {(int)((wg_array_count(array) + BLOCK - 1) / BLOCK), 1, 1},
                        .block = {BLOCK, 1, 1},
                        .arguments = (const unsigned char *)&arguments,
                        .argument_bytes = ARGUMENT_BYTES};
    return wg_module_launch(engine->module, &launch, engine->frame.stream, error);
}

static bool start(wg_engine *engine, int index, wg_error *error)
{
    const wg_buffer_plan *plan = &engine->plan->buffers.items[index];
    wg_store *store = &engine->buffers.items[index].store;
    wg_stream *stream = engine->frame.stream;
    unsigned char *data = store->array.data;
    size_t bytes = wg_array_bytes(&store->array);
    store->version = ++engine->writes;
    if (plan->file)
        return wg_stream_upload(stream, data, engine->program->inputs->buffers[index].array.data,
                                bytes, error);
    if (plan->values.count)
        return upload_values(engine, plan, &store->array, error);
    if (!wg_stream_fill(stream, data, (const unsigned char[]){0}, 1, bytes, error))
        return false;
    if (plan->init_kernel >= 0)
        return run_init(engine, plan, &store->array, error);
    if (plan->variable < 0)
        return true;
    const wg_variable_state *variable = &engine->variables.items[plan->variable];
    return wg_stream_copy(stream, data, variable->initial, WG_MIN(bytes, variable->bytes), error);
}

bool wg_buffers_start(wg_engine *engine, bool all, wg_error *error)
{
    for (int i = 0; i < engine->buffers.count; i++) {
        const wg_buffer_plan *plan = &engine->plan->buffers.items[i];
        if ((all || plan->reset_each_frame) && !start(engine, i, error)) {
            wg_error_locate(error, plan->place);
            return false;
        }
    }
    return true;
}

bool wg_buffers_swap(wg_engine *engine, const wg_repeat *repeat, wg_place place, wg_error *error)
{
    for (int i = 0; i + 1 < repeat->swaps.count; i += 2) {
        wg_buffer_state *a = &engine->buffers.items[repeat->swaps.items[i]];
        wg_buffer_state *b = &engine->buffers.items[repeat->swaps.items[i + 1]];
        if (!wg_array_same_layout(&a->store.array, &b->store.array))
            return WG_FAIL_AT(error, place,
                              "swap=%s,%s needs two buffers of one size and element type", a->name,
                              b->name);
        wg_store held = a->store;
        a->store = b->store;
        b->store = held;
    }
    return true;
}
