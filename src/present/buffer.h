// An OpenGL buffer that a device fills: in place where it is registered, and otherwise by a copy
// through host memory.
#pragma once

#include "present/interop.h"

// Zeroed is none.
typedef struct {
    wg_device *device;
    GLuint name;
    size_t bytes;
    wg_registration *registration;
    unsigned char *persistent; // its lasting host mapping, where GL offers one
    bool pinned;
    GLsync last_use;
} wg_gl_buffer;

// A buffer in GL's video memory, to be registered.
bool wg_gl_buffer_create(wg_gl_buffer *buffer, wg_device *device, size_t bytes, wg_error *error);
// Needs a device with interop.
bool wg_gl_buffer_register(wg_gl_buffer *buffer, wg_error *error);

// A buffer for wg_gl_buffer_download.
bool wg_gl_buffer_create_staging(wg_gl_buffer *buffer, wg_device *device, size_t bytes,
                                 wg_error *error);
// Fills it from device memory, and waits for the stream.
bool wg_gl_buffer_download(wg_gl_buffer *buffer, wg_stream *stream, const unsigned char *from,
                           wg_error *error);
// Call it after GL commands that read the buffer, so that the next download waits for them.
void wg_gl_buffer_used(wg_gl_buffer *buffer);

// What a lost device has a hold on is left to the end of the process, as freeing it could block.
void wg_gl_buffer_free(wg_gl_buffer *buffer);
