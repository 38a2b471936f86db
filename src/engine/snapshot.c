#include "engine/state.h"

typedef struct {
    unsigned char *data;
    size_t bytes;
} block;
typedef WG_LIST(block) blocks;

struct wg_snapshot {
    wg_device *device;
    blocks copies;
    wg_module *heap;
    bool must_restart;
};

// By name rather than by address, so that swaps since the save do not matter.
static blocks live_blocks(const wg_engine *engine)
{
    blocks live = {0};
    WG_EACH (const wg_buffer_state, buffer, engine->buffers)
        if (buffer->store.array.data)
            WG_PUSH(live, (block){buffer->store.array.data, wg_array_bytes(&buffer->store.array)});
    for (int i = 0; i < engine->variables.count; i++) {
        const wg_variable_state *variable = &engine->variables.items[i];
        if (variable->content && engine->plan->variables.items[i].is_state)
            WG_PUSH(live, (block){variable->content, variable->bytes});
    }
    return live;
}

static bool same_sizes(const blocks *a, const blocks *b)
{
    for (int i = 0; i < a->count && a->count == b->count; i++)
        if (a->items[i].bytes != b->items[i].bytes)
            return false;
    return a->count == b->count;
}

static bool copy_blocks(const blocks *to, const blocks *from, wg_stream *stream, wg_error *error)
{
    for (int i = 0; i < WG_MIN(to->count, from->count); i++)
        if (!wg_stream_copy(stream, to->items[i].data, from->items[i].data, to->items[i].bytes,
                            error))
            return false;
    return true;
}

static wg_snapshot *create(wg_device *device, const blocks *live, wg_error *error)
{
    wg_snapshot *snapshot = WG_NEW(wg_snapshot, 1);
    snapshot->device = device;
    WG_EACH (const block, original, *live) {
        unsigned char *data = wg_device_alloc(device, original->bytes, error);
        if (!data) {
            wg_snapshot_destroy(snapshot);
            return NULL;
        }
        WG_PUSH(snapshot->copies, (block){data, original->bytes});
    }
    return snapshot;
}

bool wg_engine_save(wg_engine *engine, wg_snapshot **snapshot, wg_stream *stream, wg_error *error)
{
    blocks live = live_blocks(engine);
    if (!*snapshot || !same_sizes(&live, &(*snapshot)->copies)) {
        wg_snapshot_destroy(*snapshot);
        *snapshot = create(engine->device, &live, error);
    }
    wg_snapshot *saved = *snapshot;
    bool ok = saved && copy_blocks(&saved->copies, &live, stream, error);
    if (ok) {
        saved->heap = engine->heap;
        saved->must_restart = engine->must_restart;
    }
    free(live.items);
    return ok;
}

bool wg_engine_restore(wg_engine *engine, const wg_snapshot *snapshot, wg_stream *stream,
                       wg_error *error)
{
    blocks live = live_blocks(engine);
    // Sizes differ where the save came before the first frame, or a size has changed since.
    bool fits = same_sizes(&live, &snapshot->copies);
    bool ok = !fits || copy_blocks(&live, &snapshot->copies, stream, error);
    free(live.items);
    engine->heap = snapshot->heap;
    engine->must_restart = snapshot->must_restart || !fits;
    WG_EACH (wg_buffer_state, buffer, engine->buffers)
        buffer->store.version = ++engine->writes;
    wg_variables_forget(engine);
    return ok;
}

void wg_snapshot_destroy(wg_snapshot *snapshot)
{
    if (!snapshot)
        return;
    WG_EACH (block, copy, snapshot->copies)
        wg_device_release(snapshot->device, copy->data);
    free(snapshot->copies.items);
    free(snapshot);
}
