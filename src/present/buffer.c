#include "present/buffer.h"

#include <math.h>

#include "present/gl.h"

// No draw call reads this binding point, so using it disturbs nobody.
#define BINDING GL_COPY_WRITE_BUFFER

static void begin_buffer(wg_gl_buffer *buffer, wg_device *device, size_t bytes)
{
    *buffer = (wg_gl_buffer){.device = device, .bytes = bytes};
    wg_gl_forget_errors();
    glGenBuffers(1, &buffer->name);
    glBindBuffer(BINDING, buffer->name);
}

static bool end_buffer(const wg_gl_buffer *buffer, wg_error *error)
{
    glBindBuffer(BINDING, 0);
    return wg_gl_allocated(buffer->bytes, error);
}

bool wg_gl_buffer_create(wg_gl_buffer *buffer, wg_device *device, size_t bytes, wg_error *error)
{
    begin_buffer(buffer, device, bytes);
    glBufferData(BINDING, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_COPY);
    return end_buffer(buffer, error);
}

bool wg_gl_buffer_register(wg_gl_buffer *buffer, wg_error *error)
{
    const wg_interop *interop = wg_interop_of(buffer->device);
    buffer->registration = interop->register_buffer(buffer->device, buffer->name, error);
    return buffer->registration != NULL;
}

bool wg_gl_buffer_create_staging(wg_gl_buffer *buffer, wg_device *device, size_t bytes,
                                 wg_error *error)
{
    begin_buffer(buffer, device, bytes);
    if (GLEW_ARB_buffer_storage) {
        // Asking to read as well gets ordinary cached memory, which CUDA can pin.
        GLbitfield access =
            GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        glBufferStorage(BINDING, (GLsizeiptr)bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
        buffer->persistent = glMapBufferRange(BINDING, 0, (GLsizeiptr)bytes, access);
    } else {
        glBufferData(BINDING, (GLsizeiptr)bytes, NULL, GL_STREAM_DRAW);
    }
    const wg_interop *interop = wg_interop_of(device);
    buffer->pinned =
        buffer->persistent && interop && interop->pin(device, buffer->persistent, bytes);
    // GL may clear new storage in its own time, and so after the first picture has arrived.
    wg_gl_buffer_used(buffer);
    return end_buffer(buffer, error);
}

static void forget_use(wg_gl_buffer *buffer)
{
    glDeleteSync(buffer->last_use);
    buffer->last_use = NULL;
}

void wg_gl_buffer_used(wg_gl_buffer *buffer)
{
    if (!buffer->persistent)
        return;
    forget_use(buffer);
    buffer->last_use = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

static void wait_for_gl(wg_gl_buffer *buffer)
{
    const GLuint64 ten_seconds = 10000000000;
    if (buffer->last_use)
        glClientWaitSync(buffer->last_use, GL_SYNC_FLUSH_COMMANDS_BIT, ten_seconds);
    forget_use(buffer);
}

static bool download(wg_stream *stream, unsigned char *host, const unsigned char *from,
                     size_t bytes, wg_error *error)
{
    return wg_stream_download(stream, host, from, bytes, error) &&
           wg_stream_finish(stream, INFINITY, error);
}

bool wg_gl_buffer_download(wg_gl_buffer *buffer, wg_stream *stream, const unsigned char *from,
                           wg_error *error)
{
    if (buffer->persistent) {
        wait_for_gl(buffer);
        return download(stream, buffer->persistent, from, buffer->bytes, error);
    }
    glBindBuffer(BINDING, buffer->name);
    unsigned char *host = glMapBufferRange(BINDING, 0, (GLsizeiptr)buffer->bytes,
                                           GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    bool ok =
        host ? download(stream, host, from, buffer->bytes, error)
             : WG_FAIL(error, WG_LACKING, "OpenGL cannot map a buffer of %zu bytes", buffer->bytes);
    if (host)
        glUnmapBuffer(BINDING);
    glBindBuffer(BINDING, 0);
    return ok;
}

void wg_gl_buffer_free(wg_gl_buffer *buffer)
{
    if (!buffer->name)
        return;
    forget_use(buffer);
    bool held = buffer->registration || buffer->pinned;
    if (!held || !wg_device_is_lost(buffer->device)) {
        const wg_interop *interop = wg_interop_of(buffer->device);
        if (buffer->registration)
            interop->unregister(buffer->device, buffer->registration);
        if (buffer->pinned)
            interop->unpin(buffer->device, buffer->persistent);
        glDeleteBuffers(1, &buffer->name);
    }
    *buffer = (wg_gl_buffer){0};
}
