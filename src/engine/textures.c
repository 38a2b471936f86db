#include <string.h>

#include "engine/state.h"

static void release(wg_engine *engine, wg_texture_state *texture)
{
    wg_texture_destroy(texture->texture);
    if (texture->owns_texels)
        wg_device_release(engine->device, texture->texels.data);
    wg_text_free(&texture->note);
    *texture = (wg_texture_state){0};
}

void wg_textures_free(wg_engine *engine)
{
    WG_EACH (wg_texture_state, texture, engine->textures)
        release(engine, texture);
    free(engine->textures.items);
    memset(&engine->textures, 0, sizeof engine->textures);
}

// A texture is known by its content and modes, so those of the last program serve if they fit.
void wg_textures_adopt(wg_engine *engine)
{
    while (engine->textures.count > engine->plan->textures.count)
        release(engine, &engine->textures.items[--engine->textures.count]);
    while (engine->textures.count < engine->plan->textures.count)
        WG_PUSH(engine->textures, (wg_texture_state){0});
}

static bool same_sampler(const wg_sampler *a, const wg_sampler *b)
{
    return a->filter == b->filter && memcmp(a->address, b->address, sizeof a->address) == 0 &&
           a->texel_coords == b->texel_coords && a->read_element == b->read_element &&
           a->linear_memory == b->linear_memory;
}

static bool texels_of_buffer(const wg_engine *engine, const wg_texture_plan *plan, wg_array *texels,
                             wg_error *error)
{
    const wg_buffer_state *buffer = &engine->buffers.items[plan->buffer];
    *texels = buffer->store.array;
    if (texels->planar)
        return WG_FAIL(error, WG_BAD_SCENE, "a texture cannot be made from the planar buffer '%s'",
                       buffer->name);
    if (!plan->has_texel)
        return true;
    size_t texel_bytes = wg_array_resolve(plan->texel).stride;
    if (texel_bytes != texels->stride)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "its texel has %zu bytes, but an element of '%s' has %zu", texel_bytes,
                       buffer->name, texels->stride);
    texels->scalar = plan->texel.scalar;
    texels->channels = plan->texel.channels;
    return true;
}

// An old 1D texture reference reads the rows of 2D data one after the other.
static wg_array folded(wg_array texels, int dimensions)
{
    texels = wg_array_resolve(texels);
    if (dimensions < 3) {
        texels.height *= texels.depth;
        texels.depth = 1;
    }
    if (dimensions < 2) {
        texels.width *= texels.height;
        texels.height = 1;
        texels.pitch = 0;
    }
    return wg_array_resolve(texels);
}

static bool upload(wg_engine *engine, wg_texture_state *texture, const wg_input *input,
                   wg_error *error)
{
    size_t bytes = wg_array_bytes(&input->array);
    unsigned char *data = wg_device_alloc(engine->device, bytes, error);
    texture->texels.data = data;
    texture->owns_texels = true;
    return data && wg_stream_upload(engine->frame.stream, data, input->array.data, bytes, error) &&
           wg_texture_fill(texture->texture, data, engine->frame.stream, error);
}

static bool create(wg_engine *engine, int index, wg_error *error)
{
    const wg_texture_plan *plan = &engine->plan->textures.items[index];
    const wg_input *input = &engine->program->inputs->textures[index];
    wg_texture_state *texture = &engine->textures.items[index];
    wg_array texels = input->array;
    if (!plan->file && !texels_of_buffer(engine, plan, &texels, error))
        return false;
    int dimensions = plan->dimensions ? plan->dimensions
                     : plan->file     ? input->dimensions
                                      : WG_MAX(engine->buffers.items[plan->buffer].dimensions, 1);
    texels = folded(texels, dimensions);
    uint64_t digest = plan->file ? input->digest : 0;
    if (texture->texture && texture->digest == digest && texture->dimensions == dimensions &&
        wg_array_same_layout(&texels, &texture->texels) &&
        same_sampler(&plan->sampler, &texture->asked)) {
        if (!texture->owns_texels)
            texture->texels.data = texels.data;
        return true;
    }

    release(engine, texture);
    engine->epoch++;
    texels.data = plan->file ? NULL : texels.data;
    *texture = (wg_texture_state){.texels = texels,
                                  .digest = digest,
                                  .dimensions = dimensions,
                                  .asked = plan->sampler,
                                  .settled = plan->sampler};
    if (!wg_sampler_settle(&texture->settled, &texels, dimensions, &texture->note, error))
        return false;
    texture->texture =
        wg_texture_create(engine->device, &texels, dimensions, &texture->settled, error);
    return texture->texture && (!plan->file || upload(engine, texture, input, error));
}

bool wg_textures_create(wg_engine *engine, wg_error *error)
{
    for (int i = 0; i < engine->textures.count; i++) {
        const wg_texture_plan *plan = &engine->plan->textures.items[i];
        if (create(engine, i, error))
            continue;
        wg_error ignored;
        wg_stream_finish(engine->frame.stream, 1, &ignored);
        release(engine, &engine->textures.items[i]);
        return WG_FAIL_AT(error, plan->place, "texture '%s': %s", plan->name, error->message);
    }
    return true;
}

bool wg_textures_refresh(wg_engine *engine, const wg_fills *fills, wg_error *error)
{
    WG_EACH (const wg_fill, fill, *fills) {
        if (fill->origin != WG_FROM_TEXTURE || engine->plan->textures.items[fill->index].file)
            continue;
        wg_texture_state *texture = &engine->textures.items[fill->index];
        int buffer = engine->plan->textures.items[fill->index].buffer;
        const wg_store *store = &engine->buffers.items[buffer].store;
        texture->texels.data = store->array.data;
        if (texture->copied != store->version &&
            !wg_texture_fill(texture->texture, store->array.data, engine->frame.stream, error))
            return false;
        texture->copied = store->version;
    }
    return true;
}
