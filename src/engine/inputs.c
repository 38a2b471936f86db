#include "engine/inputs.h"

#include <string.h>

#include "engine/measure.h"
#include "media/media.h"

// A file that is wanted, whether by a buffer or a texture.
typedef struct {
    const char *name, *path;
    wg_place place;
    const wg_extent *size;
    const wg_array *layout; // NULL: the texel that suits the file
    bool is_texture;
} wanted_file;

uint64_t wg_digest(uint64_t seed, const unsigned char *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, WG_MIN(sizeof word, length - at));
        seed = (seed ^ word) * 0x9E3779B97F4A7C15U;
        seed ^= seed >> 29;
    }
    return seed + length;
}

wg_inputs *wg_inputs_create(const wg_plan *plan)
{
    wg_inputs *inputs = WG_NEW(wg_inputs, 1);
    inputs->buffers = WG_NEW(wg_input, plan->buffers.count);
    inputs->textures = WG_NEW(wg_input, plan->textures.count);
    return inputs;
}

static void release(wg_input *input)
{
    free(input->path);
    free(input->array.data);
}

void wg_inputs_destroy(wg_inputs *inputs, const wg_plan *plan)
{
    if (!inputs)
        return;
    for (int i = 0; i < plan->buffers.count; i++)
        release(&inputs->buffers[i]);
    for (int i = 0; i < plan->textures.count; i++)
        release(&inputs->textures[i]);
    free(inputs->buffers);
    free(inputs->textures);
    free(inputs);
}

// `layout` at the size that the directive gives.
static bool written_size(const wg_plan *plan, const wanted_file *file, wg_array *layout,
                         wg_error *error)
{
    wg_plan_scope names = wg_plan_scope_of(plan);
    wg_subject subject = {"size", file->name, file->place};
    int size[3];
    return wg_measure_extent(file->size, &names.scope, subject, size, error) &&
           wg_measure_array(layout, size, subject, error);
}

static bool read_raw(const wg_plan *plan, const wanted_file *file, wg_array *array, wg_error *error)
{
    if (!file->size->count)
        return WG_FAIL_AT(error, file->place,
                          "a .raw file does not tell its size; add size=X,Y,Z to '%s'", file->name);
    *array = file->layout ? *file->layout : (wg_array){.scalar = WG_UINT8};
    return written_size(plan, file, array, error) && wg_media_read_raw(file->path, array, error);
}

static wg_array layout_for(const wanted_file *file, const wg_array *stored, bool is_picture)
{
    wg_array layout = {.scalar = stored->scalar == WG_FLOAT64 ? WG_FLOAT32 : stored->scalar,
                       .channels = is_picture ? 4 : stored->channels};
    if (file->layout)
        layout = *file->layout;
    // The hardware has no texel of three channels.
    if (file->is_texture && layout.channels == 3 && is_picture)
        layout = (wg_array){.scalar = layout.scalar, .channels = 4, .bgr = layout.bgr};
    return layout;
}

// A size that is written beside a file gives the same elements another shape.
static bool reshape(const wg_plan *plan, const wanted_file *file, wg_array *array, wg_error *error)
{
    wg_array stored = wg_array_resolve(*array);
    if (!written_size(plan, file, array, error))
        return false;
    return wg_array_count(array) == wg_array_count(&stored) ||
           WG_FAIL_AT(error, file->place,
                      "size= gives '%s' %zu elements, but %s holds %d x %d x %d; leave size= out",
                      file->name, wg_array_count(array), file->path, stored.width, stored.height,
                      stored.depth);
}

static bool read_described(const wg_plan *plan, const wanted_file *file, wg_input *input,
                           wg_error *error)
{
    wg_array stored = {0}, *array = &input->array;
    bool is_picture = false;
    if (!wg_media_read(file->path, &stored, &is_picture, error))
        return false;
    *array = layout_for(file, &stored, is_picture);
    bool ok = wg_media_convert(&stored, is_picture, array, error);
    free(stored.data);
    if (!ok) {
        wg_error_locate(error, (wg_place){.file = file->path});
        return false;
    }
    if (file->size->count)
        return reshape(plan, file, array, error);
    // A single column of numbers is a list, as a single row is.
    if (!is_picture && array->width == 1 && array->depth <= 1) {
        array->width = WG_MAX(array->height, 1);
        array->height = 1;
        array->pitch = 0;
    }
    input->dimensions = array->depth > 1 ? 3 : array->height > 1 || is_picture ? 2 : 1;
    return true;
}

static bool update(wg_input *input, const wg_plan *plan, const wanted_file *file, wg_error *error)
{
    if (!file->path || (input->path && strcmp(input->path, file->path) == 0))
        return true;
    wg_input fresh = {.path = wg_strdup(file->path), .dimensions = file->size->count};
    bool ok = wg_ends_with(file->path, ".raw") ? read_raw(plan, file, &fresh.array, error)
                                               : read_described(plan, file, &fresh, error);
    if (!ok) {
        release(&fresh);
        return false;
    }
    fresh.digest = wg_digest(1, fresh.array.data, wg_array_bytes(&fresh.array));
    release(input);
    *input = fresh;
    return true;
}

bool wg_inputs_update(wg_inputs *inputs, const wg_plan *plan, wg_error *error)
{
    for (int i = 0; i < plan->buffers.count; i++) {
        const wg_buffer_plan *b = &plan->buffers.items[i];
        wanted_file file = {b->name, b->file, b->place, &b->size, &b->element.layout, false};
        if (!update(&inputs->buffers[i], plan, &file, error))
            return false;
    }
    for (int i = 0; i < plan->textures.count; i++) {
        const wg_texture_plan *t = &plan->textures.items[i];
        const wg_array *texel = t->has_texel ? &t->texel : NULL;
        wanted_file file = {t->name, t->file, t->place, &t->size, texel, true};
        if (!update(&inputs->textures[i], plan, &file, error))
            return false;
    }
    return true;
}
