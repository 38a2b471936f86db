#include "present/surface.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "present/buffer.h"
#include "present/painter.h"

const char *const wg_path_names[WG_PATH_COUNT] = {"pbo", "classic", "image", "copy"};

// The GL objects that hold one picture. Zeroed is empty.
//
//     pbo       kernel -> buffer                          -> draw
//     classic   kernel -> buffer            -> 2D texture -> draw
//     image     kernel -> scratch           -> 2D texture -> draw
//     copy      kernel -> scratch -> buffer in host memory -> draw
typedef struct {
    wg_path path;
    wg_gl_picture picture;
    wg_gl_buffer buffer;
    wg_registration *image;
} wg_slot;

struct wg_surface {
    wg_device *device;
    const wg_interop *interop;
    wg_surface_observer *observer;
    wg_surface_step step;
    wg_painter painter;
    size_t buffer_texel_limit;

    wg_path wanted;
    char refusals[WG_PATH_COUNT][512]; // why a path cannot be registered; "" while it may be
    size_t pixels;                     // of the last map

    // One is drawn while the other is written.
    wg_slot slots[2], *front, *back;
    bool mapped;
    wg_array scratch;
};

static void begin_step(wg_surface *surface, wg_surface_step step)
{
    surface->step = step;
    if (surface->observer)
        surface->observer->before(surface->observer, &surface->step);
}

static bool end_step(wg_surface *surface, bool ok)
{
    if (surface->observer)
        surface->observer->after(surface->observer, &surface->step);
    return ok;
}

// What moving a picture to or from host memory puts on the bus.
static size_t bus_bytes(const wg_surface *surface, const wg_slot *slot)
{
    return slot->path == WG_PATH_COPY && surface->interop ? slot->buffer.bytes : 0;
}

static void refuse(wg_surface *surface, wg_path path, const char *reason)
{
    snprintf(surface->refusals[path], sizeof surface->refusals[path], "%.511s", reason);
}

wg_surface *wg_surface_create(wg_device *device, wg_path path, wg_error *error)
{
    wg_surface *surface = WG_NEW(wg_surface, 1);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &limit);
    *surface = (wg_surface){.device = device,
                            .interop = wg_interop_of(device),
                            .buffer_texel_limit = (size_t)limit,
                            .wanted = path,
                            .front = &surface->slots[0],
                            .back = &surface->slots[1]};
    for (wg_path each = 0; !surface->interop && each < WG_PATH_COPY; each++)
        refuse(surface, each, "the cpu back end has no GPU memory to share with OpenGL");
    if (wg_painter_init(&surface->painter, error))
        return surface;
    wg_surface_destroy(surface);
    return NULL;
}

static void free_slot(wg_surface *surface, wg_slot *slot)
{
    bool stuck = slot->image && wg_device_is_lost(surface->device);
    if (slot->image && !stuck)
        surface->interop->unregister(surface->device, slot->image);
    if (!stuck)
        glDeleteTextures(1, &slot->picture.texture);
    wg_gl_buffer_free(&slot->buffer);
    *slot = (wg_slot){0};
}

static void free_scratch(wg_surface *surface)
{
    if (surface->scratch.data)
        wg_device_release(surface->device, surface->scratch.data);
    surface->scratch = (wg_array){0};
}

void wg_surface_destroy(wg_surface *surface)
{
    if (!surface)
        return;
    free_slot(surface, surface->front);
    free_slot(surface, surface->back);
    free_scratch(surface);
    wg_painter_free(&surface->painter);
    free(surface);
}

void wg_surface_observe(wg_surface *surface, wg_surface_observer *observer)
{
    surface->observer = observer;
}

void wg_surface_set_path(wg_surface *surface, wg_path path)
{
    surface->wanted = path;
}

static bool fits_buffer_texture(const wg_surface *surface)
{
    return surface->pixels <= surface->buffer_texel_limit;
}

wg_path wg_surface_path(const wg_surface *surface, const char **reason)
{
    wg_path path = surface->wanted;
    const char *why = "";
    if (path == WG_PATH_PBO && !fits_buffer_texture(surface)) {
        path = WG_PATH_CLASSIC;
        why = "the picture has more pixels than GL_MAX_TEXTURE_BUFFER_SIZE allows here";
    }
    if (surface->refusals[path][0]) {
        why = surface->refusals[path];
        path = WG_PATH_COPY;
    }
    if (reason)
        *reason = why;
    return path;
}

const char *wg_surface_refusal(const wg_surface *surface, wg_path path)
{
    return surface->refusals[path];
}

static GLuint texture_over(const wg_gl_buffer *buffer)
{
    GLuint texture = 0;
    wg_gl_state state = wg_gl_save();
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer->name);
    wg_gl_restore(&state);
    return texture;
}

static bool allocate_slot(wg_surface *surface, wg_slot *slot, wg_error *error)
{
    size_t bytes = surface->pixels * sizeof(wg_rgba);
    wg_gl_picture *picture = &slot->picture;
    bool copies = slot->path == WG_PATH_COPY;
    if (slot->path != WG_PATH_IMAGE &&
        !(copies ? wg_gl_buffer_create_staging
                 : wg_gl_buffer_create)(&slot->buffer, surface->device, bytes, error))
        return false;
    picture->in_buffer = slot->path == WG_PATH_PBO || (copies && fits_buffer_texture(surface));
    picture->texture = picture->in_buffer
                           ? texture_over(&slot->buffer)
                           : wg_gl_texture(GL_RGBA8, picture->width, picture->height, error);
    return picture->texture != 0;
}

static bool register_slot(wg_surface *surface, wg_slot *slot, wg_error *error)
{
    if (slot->path == WG_PATH_IMAGE) {
        slot->image =
            surface->interop->register_image(surface->device, slot->picture.texture, error);
        return slot->image != NULL;
    }
    return slot->path == WG_PATH_COPY || wg_gl_buffer_register(&slot->buffer, error);
}

// Goes round at most twice: a refusal turns the path to `copy`, which registers nothing.
static bool prepare_slot(wg_surface *surface, int width, int height, wg_error *error)
{
    wg_slot *slot = surface->back;
    for (;;) {
        wg_path path = wg_surface_path(surface, NULL);
        if (slot->path == path && slot->picture.width == width && slot->picture.height == height)
            return true;
        free_slot(surface, slot);
        *slot = (wg_slot){.path = path, .picture = {.width = width, .height = height}};
        bool allocated = allocate_slot(surface, slot, error);
        if (allocated && register_slot(surface, slot, error))
            return true;
        free_slot(surface, slot);
        if (!allocated || wg_device_is_lost(surface->device))
            return false;
        refuse(surface, path, error->message);
    }
}

static bool prepare_scratch(wg_surface *surface, int width, int height, wg_stream *stream,
                            wg_error *error)
{
    if (surface->scratch.width == width && surface->scratch.height == height)
        return true;
    // The last picture may still be on its way out of the old one.
    if (surface->scratch.data && !wg_stream_finish(stream, INFINITY, error))
        return false;
    free_scratch(surface);
    unsigned char *memory =
        wg_device_alloc(surface->device, surface->pixels * sizeof(wg_rgba), error);
    if (memory)
        surface->scratch = wg_array_rgba8(memory, width, height);
    return memory != NULL;
}

static bool check_map(const wg_surface *surface, int width, int height, wg_error *error)
{
    if (wg_device_is_lost(surface->device))
        return WG_FAIL(error, WG_LACKING, "the GPU was lost; only a new process can use it");
    if (WG_MIN(width, height) < 1 || WG_MAX(width, height) > WG_CANVAS_SIDE_LIMIT)
        return WG_FAIL(error, WG_BAD_USAGE, "cannot show a picture of %dx%d: a side is 1 to %d",
                       width, height, WG_CANVAS_SIDE_LIMIT);
    return true;
}

bool wg_surface_map(wg_surface *surface, int width, int height, wg_stream *stream, wg_array *target,
                    wg_error *error)
{
    assert(!surface->mapped);
    if (!check_map(surface, width, height, error))
        return false;
    surface->pixels = (size_t)width * (size_t)height;
    if (!prepare_slot(surface, width, height, error))
        return false;

    wg_registration *buffer = surface->back->buffer.registration;
    unsigned char *memory = NULL;
    if (buffer) {
        begin_step(surface, (wg_surface_step){"map", "cudaGraphicsMapResources", stream, 0});
        surface->mapped = end_step(surface, surface->interop->map(buffer, stream, &memory, error));
    } else {
        surface->mapped = prepare_scratch(surface, width, height, stream, error);
        memory = surface->scratch.data;
    }
    *target = wg_array_rgba8(memory, width, height);
    return surface->mapped;
}

static bool unmap_buffer(wg_surface *surface, wg_slot *slot, wg_stream *stream, wg_error *error)
{
    begin_step(surface, (wg_surface_step){"unmap", "cudaGraphicsUnmapResources", stream, 0});
    return end_step(surface, surface->interop->unmap(slot->buffer.registration, stream, error));
}

static bool fill_image(wg_surface *surface, wg_slot *slot, wg_stream *stream, wg_error *error)
{
    begin_step(surface, (wg_surface_step){"copy", "cudaMemcpy2DToArrayAsync", stream, 0});
    return end_step(surface,
                    surface->interop->fill_image(slot->image, stream, &surface->scratch, error));
}

static bool download(wg_surface *surface, wg_slot *slot, wg_stream *stream, wg_error *error)
{
    const char *call = surface->interop ? "cudaMemcpyAsync" : "memcpy";
    begin_step(surface, (wg_surface_step){"download", call, stream, bus_bytes(surface, slot)});
    return end_step(surface,
                    wg_gl_buffer_download(&slot->buffer, stream, surface->scratch.data, error));
}

static void upload(wg_surface *surface, wg_slot *slot)
{
    begin_step(surface,
               (wg_surface_step){"upload", "glTexSubImage2D", NULL, bus_bytes(surface, slot)});
    wg_gl_state state = wg_gl_save();
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, slot->buffer.name);
    glBindTexture(GL_TEXTURE_2D, slot->picture.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, slot->picture.width, slot->picture.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    wg_gl_restore(&state);
    wg_gl_buffer_used(&slot->buffer);
    end_step(surface, true);
}

static bool hand_to_gl(wg_surface *surface, wg_slot *slot, wg_stream *stream, wg_error *error)
{
    if (slot->image)
        return fill_image(surface, slot, stream, error);
    if (!(slot->buffer.registration ? unmap_buffer : download)(surface, slot, stream, error))
        return false;
    if (!slot->picture.in_buffer)
        upload(surface, slot);
    return true;
}

bool wg_surface_unmap(wg_surface *surface, wg_stream *stream, bool keep, wg_error *error)
{
    assert(surface->mapped);
    surface->mapped = false;
    wg_slot *slot = surface->back;
    // An unmap would make GL wait for a kernel that may never end.
    if (wg_device_is_lost(surface->device))
        return !keep || WG_FAIL(error, WG_LACKING, "the GPU was lost before the picture was whole");
    if (!keep)
        return !slot->buffer.registration || unmap_buffer(surface, slot, stream, error);
    if (!hand_to_gl(surface, slot, stream, error))
        return false;
    surface->back = surface->front;
    surface->front = slot;
    return true;
}

void wg_surface_draw(wg_surface *surface, const wg_placement *placement)
{
    wg_slot *slot = surface->front;
    if (!slot->picture.texture)
        return;
    size_t bytes = slot->picture.in_buffer ? bus_bytes(surface, slot) : 0;
    begin_step(surface, (wg_surface_step){"draw", "glDrawArrays", NULL, bytes});
    wg_painter_draw(&surface->painter, &slot->picture, placement);
    wg_gl_buffer_used(&slot->buffer);
    end_step(surface, true);
}

bool wg_surface_size(const wg_surface *surface, int *width, int *height)
{
    *width = surface->front->picture.width;
    *height = surface->front->picture.height;
    return surface->front->picture.texture != 0;
}

void wg_surface_read(wg_surface *surface, int x, int y, const wg_array *rgba8)
{
    memset(rgba8->data, 0, wg_array_bytes(rgba8));
    if (surface->front->picture.texture)
        wg_painter_read(&surface->painter, &surface->front->picture, x, y, rgba8);
}

wg_rgba wg_surface_pixel(wg_surface *surface, int x, int y)
{
    wg_rgba pixel;
    wg_array one = wg_array_rgba8(&pixel.r, 1, 1);
    wg_surface_read(surface, x, y, &one);
    return pixel;
}
