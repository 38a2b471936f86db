// The arrays that a viewer shows: checking them, copying them, and their looks.
#include <math.h>
#include <string.h>

#include "embed/caller.h"
#include "embed/viewer.h"

enum { MOST_ARRAYS = 64, MOST_CHANNELS = 64 };

wg_array wg_array_of(const void *data, wg_scalar scalar, int width, int height)
{
    return (wg_array){.data = (void *)data, .width = width, .height = height, .scalar = scalar};
}

static bool check_shape(const wg_array *array, wg_error *error)
{
    if (!array->data)
        return WG_FAIL(error, WG_BAD_USAGE, "its data is NULL");
    if (array->width < 1 || array->height < 0 || array->depth < 0)
        return WG_FAIL(error, WG_BAD_USAGE, "its size is %d x %d x %d", array->width, array->height,
                       array->depth);
    if ((unsigned)array->scalar > WG_BOOL)
        return WG_FAIL(error, WG_BAD_USAGE, "%d is no wg_scalar", (int)array->scalar);
    if (array->channels < 0 || array->channels > MOST_CHANNELS)
        return WG_FAIL(error, WG_BAD_USAGE, "it has %d channels, and 1 to %d can be shown",
                       array->channels, MOST_CHANNELS);
    return true;
}

static bool check_layout(const wg_array *resolved, wg_error *error)
{
    size_t scalar = wg_scalar_size(resolved->scalar);
    size_t element = scalar * (size_t)(resolved->planar ? 1 : resolved->channels);
    if (resolved->stride < element)
        return WG_FAIL(error, WG_BAD_USAGE, "its stride is %zu bytes, but an element takes %zu",
                       resolved->stride, element);
    double row = (double)resolved->stride * (resolved->width - 1) + (double)element;
    if (fmax(row, (double)resolved->pitch) * resolved->height * resolved->depth > 0x1p48)
        return WG_FAIL(error, WG_BAD_USAGE, "it is larger than any memory");
    if ((double)resolved->pitch < row)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "its pitch is %zu, but a row takes %.0f bytes; the pitch is in bytes too",
                       resolved->pitch, row);
    if (((uintptr_t)resolved->data | resolved->stride | resolved->pitch) % scalar)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "its address, stride and pitch must be multiples of %zu", scalar);
    return true;
}

// Up to the end of its last scalar: the padding after that need not exist.
static size_t bytes_spanned(const wg_array *resolved)
{
    return wg_array_offset(resolved, wg_array_count(resolved) - 1, resolved->channels - 1) +
           wg_scalar_size(resolved->scalar);
}

static bool find_source(wg_viewer *viewer, int gpu, wg_source *source, wg_error *error)
{
    WG_EACH (const wg_source, each, viewer->sources)
        if (each->gpu == gpu) {
            *source = *each;
            return true;
        }
    wg_device *device =
        wg_device_open(gpu == WG_HOST ? WG_BACKEND_CPU : WG_BACKEND_CUDA, WG_MAX(gpu, 0), error);
    *source = (wg_source){gpu, device, device ? wg_stream_create(device, error) : NULL};
    if (source->stream)
        WG_ARENA_PUSH(&viewer->arena, viewer->sources, *source);
    else
        wg_device_close(device);
    return source->stream != NULL;
}

static wg_shown *find_array(wg_viewer *viewer, const char *name, wg_error *error)
{
    if (!name || !*name) {
        WG_FAIL(error, WG_BAD_USAGE, "an array needs a name");
        return NULL;
    }
    WG_EACH (wg_shown, shown, viewer->arrays)
        if (strcmp(shown->name, name) == 0)
            return shown;
    if (viewer->arrays.count == MOST_ARRAYS) {
        WG_FAIL(error, WG_BAD_USAGE, "a viewer holds %d names; use one again to replace its array",
                MOST_ARRAYS);
        return NULL;
    }
    WG_ARENA_PUSH(&viewer->arena, viewer->arrays,
                  (wg_shown){.name = wg_arena_strdup(&viewer->arena, name)});
    return &viewer->arrays.items[viewer->arrays.count - 1];
}

// Leaves the old copy as it is where there is no room for the new one.
static bool make_room(wg_shown *shown, wg_source source, wg_array like, wg_error *error)
{
    like.pitch = like.stride = 0;
    like.data = shown->copy.data;
    size_t bytes = wg_array_bytes(&like);
    if (source.device != shown->source.device || bytes > shown->capacity) {
        like.data = wg_device_alloc(source.device, bytes, error);
        if (!like.data)
            return false;
        if (shown->copy.data)
            wg_stream_finish(shown->source.stream, INFINITY, error);
        wg_device_release(shown->source.device, shown->copy.data);
        shown->source = source;
        shown->capacity = bytes;
    }
    shown->copy = like;
    return true;
}

static bool pack(wg_stream *stream, const wg_array *from, const wg_array *to, wg_error *error)
{
    return wg_array_is_packed(from)
               ? wg_stream_copy(stream, to->data, from->data, wg_array_bytes(to), error)
               : wg_stream_gather(stream, from, (const int[3]){0}, to, error);
}

static bool take_copy(const wg_shown *shown, const wg_array *array, struct CUstream_st *theirs,
                      wg_error *error)
{
    wg_stream *ours = shown->source.stream;
    if (shown->source.gpu == WG_HOST)
        return pack(ours, array, &shown->copy, error) && wg_stream_finish(ours, INFINITY, error);
    wg_stream *borrowed = wg_caller_borrow(ours, theirs);
    bool packed = pack(borrowed, array, &shown->copy, error);
    wg_error later;
    return wg_caller_return(ours, borrowed, packed ? error : &later) && packed;
}

static bool show(wg_viewer *viewer, wg_shown *shown, wg_array array, struct CUstream_st *stream,
                 wg_error *error)
{
    if (!check_shape(&array, error))
        return false;
    array = wg_array_resolve(array);
    int gpu;
    wg_source source;
    if (!check_layout(&array, error) ||
        !wg_caller_locate(array.data, bytes_spanned(&array), stream, &gpu, error) ||
        !find_source(viewer, gpu, &source, error) || !make_room(shown, source, array, error) ||
        !take_copy(shown, &array, stream, error))
        return false;
    shown->undrawn = shown->unrecorded = true;
    return true;
}

static bool fail_for(wg_viewer *viewer, const char *name, const wg_error *cause)
{
    wg_error error;
    WG_FAIL(&error, cause->status, "cannot show '%s': %s", name ? name : "", cause->message);
    return wg_viewer_fail(viewer, &error);
}

bool wg_viewer_show(wg_viewer *viewer, const char *name, wg_array array, struct CUstream_st *stream)
{
    wg_error error;
    wg_shown *shown = find_array(viewer, name, &error);
    return (shown && show(viewer, shown, array, stream, &error)) || fail_for(viewer, name, &error);
}

// The position of `word` among `words`, or -1.
static int choose(const char *what, const char *word, const char *const *words, int count,
                  wg_error *error)
{
    word = word ? word : words[0];
    int index = wg_name_index(word, words, count);
    if (index < 0)
        WG_FAIL(error, WG_BAD_USAGE, "there is no %s '%s'%s", what, word,
                wg_name_hint(word, words, count).text);
    return index;
}

bool wg_viewer_kind(wg_viewer *viewer, const char *name, const char *kind)
{
    wg_error error;
    int index = choose("kind", kind, wg_view_kind_names, WG_VIEW_KIND_COUNT, &error);
    wg_shown *shown = index < 0 ? NULL : find_array(viewer, name, &error);
    if (shown)
        shown->kind = (wg_view_kind)index;
    return shown || fail_for(viewer, name, &error);
}

bool wg_viewer_colormap(wg_viewer *viewer, const char *name, const char *colormap)
{
    wg_error error;
    int index = choose("colour map", colormap, wg_colormap_names, WG_COLORMAP_COUNT, &error);
    wg_shown *shown = index < 0 ? NULL : find_array(viewer, name, &error);
    if (shown)
        shown->palette.colormap = (wg_colormap)index;
    return shown || fail_for(viewer, name, &error);
}

bool wg_viewer_range(wg_viewer *viewer, const char *name, double min, double max)
{
    wg_error error;
    wg_shown *shown = NULL;
    if (isinf(min) || isinf(max))
        WG_FAIL(&error, WG_BAD_USAGE, "a limit of its range is infinite; NAN follows the data");
    else
        shown = find_array(viewer, name, &error);
    if (shown)
        shown->palette = (wg_palette){shown->palette.colormap, !isnan(min), !isnan(max),
                                      isnan(min) ? 0 : min, isnan(max) ? 0 : max};
    return shown || fail_for(viewer, name, &error);
}

bool wg_viewer_copies_arrived(wg_viewer *viewer, double seconds)
{
    WG_EACH (const wg_source, source, viewer->sources) {
        wg_error error;
        wg_stream_state state = wg_stream_poll(source->stream, seconds, &error);
        if (state == WG_STREAM_BUSY)
            return false;
        if (state == WG_STREAM_FAILED)
            wg_viewer_fail(viewer, &error);
    }
    return true;
}

void wg_viewer_free_arrays(wg_viewer *viewer)
{
    WG_EACH (const wg_shown, shown, viewer->arrays)
        wg_device_release(shown->source.device, shown->copy.data);
    WG_EACH (const wg_source, source, viewer->sources) {
        wg_stream_destroy(source->stream);
        wg_device_close(source->device);
    }
}
