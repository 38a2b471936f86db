// The calls that share OpenGL objects with a device: cuda/ has them, and no_cuda/ stands in for a
// build without the toolkit. All need the GL context to be current.
#pragma once

#include <GL/glew.h>

#include "device/device.h"

typedef struct cudaGraphicsResource wg_registration;

typedef struct {
    // The error says why GL and the device cannot share, in words for the panel.
    wg_registration *(*register_buffer)(wg_device *device, GLuint buffer, wg_error *error);
    wg_registration *(*register_image)(wg_device *device, GLuint texture, wg_error *error);
    void (*unregister)(wg_device *device, wg_registration *registration);

    // GL must leave the buffer alone from map to unmap. The pointer may change at every map.
    bool (*map)(wg_registration *buffer, wg_stream *stream, unsigned char **memory,
                wg_error *error);
    bool (*unmap)(wg_registration *buffer, wg_stream *stream, wg_error *error);
    // Maps the image, copies packed pixels into it on the device, and unmaps it.
    bool (*fill_image)(wg_registration *image, wg_stream *stream, const wg_array *rgba8,
                       wg_error *error);

    // Lets the device copy straight into host memory. Copies work without it, more slowly.
    bool (*pin)(wg_device *device, unsigned char *host, size_t bytes);
    void (*unpin)(wg_device *device, unsigned char *host);
} wg_interop;

// NULL for a device whose memory is the host's own.
const wg_interop *wg_interop_of(const wg_device *device);
// The CUDA device that the current GL context runs on, or -1.
int wg_interop_gl_device(void);
