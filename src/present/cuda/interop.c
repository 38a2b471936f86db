#include "present/interop.h"

#include <cuda_gl_interop.h>

#include "device/cuda/native.h"

int wg_interop_gl_device(void)
{
    bool had_error = cudaPeekAtLastError() != cudaSuccess;
    unsigned count = 0;
    int device = -1;
    cudaError_t code = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
    if (!had_error)
        cudaGetLastError();
    return code == cudaSuccess && count > 0 ? device : -1;
}

// The runtime's own word for the commonest cause, GL on another card, is "unknown error".
static bool check_registering(wg_device *device, cudaError_t code, const char *call,
                              wg_error *error)
{
    if (wg_cuda_check(device, code, call, error) || wg_device_is_lost(device))
        return code == cudaSuccess;
    const wg_device_info *info = wg_device_describe(device);
    if (wg_interop_gl_device() == info->index)
        return WG_FAIL(error, WG_LACKING, "%s failed with %s (%d)", call, cudaGetErrorName(code),
                       (int)code);
    return WG_FAIL(error, WG_LACKING,
                   "OpenGL runs on %s, not on the CUDA device %s, so %s failed (%d); "
                   "`warpglass doctor` tells how to mend that",
                   (const char *)glGetString(GL_RENDERER), info->name, call, (int)code);
}

static wg_registration *register_buffer(wg_device *device, GLuint buffer, wg_error *error)
{
    wg_registration *registration = NULL;
    wg_cuda_scope scope = wg_cuda_enter(device);
    cudaError_t code =
        cudaGraphicsGLRegisterBuffer(&registration, buffer, cudaGraphicsRegisterFlagsNone);
    bool ok = check_registering(device, code, "cudaGraphicsGLRegisterBuffer", error);
    wg_cuda_leave(scope);
    return ok ? registration : NULL;
}

static wg_registration *register_image(wg_device *device, GLuint texture, wg_error *error)
{
    wg_registration *registration = NULL;
    wg_cuda_scope scope = wg_cuda_enter(device);
    cudaError_t code = cudaGraphicsGLRegisterImage(&registration, texture, GL_TEXTURE_2D,
                                                   cudaGraphicsRegisterFlagsWriteDiscard);
    bool ok = check_registering(device, code, "cudaGraphicsGLRegisterImage", error);
    wg_cuda_leave(scope);
    return ok ? registration : NULL;
}

static void unregister(wg_device *device, wg_registration *registration)
{
    wg_cuda_scope scope = wg_cuda_enter(device);
    cudaGraphicsUnregisterResource(registration);
    wg_cuda_leave(scope);
}

static bool take_from_gl(wg_registration *registration, wg_stream *stream, wg_error *error)
{
    cudaError_t code = cudaGraphicsMapResources(1, &registration, wg_cuda_stream(stream));
    return wg_cuda_check(wg_stream_device(stream), code, "cudaGraphicsMapResources", error);
}

static bool give_to_gl(wg_registration *registration, wg_stream *stream, wg_error *error)
{
    cudaError_t code = cudaGraphicsUnmapResources(1, &registration, wg_cuda_stream(stream));
    return wg_cuda_check(wg_stream_device(stream), code, "cudaGraphicsUnmapResources", error);
}

static bool map(wg_registration *buffer, wg_stream *stream, unsigned char **memory, wg_error *error)
{
    wg_device *device = wg_stream_device(stream);
    void *pointer = NULL;
    size_t bytes = 0;
    wg_cuda_scope scope = wg_cuda_enter(device);
    bool ok = take_from_gl(buffer, stream, error) &&
              wg_cuda_check(device, cudaGraphicsResourceGetMappedPointer(&pointer, &bytes, buffer),
                            "cudaGraphicsResourceGetMappedPointer", error);
    wg_cuda_leave(scope);
    *memory = pointer;
    return ok;
}

static bool unmap(wg_registration *buffer, wg_stream *stream, wg_error *error)
{
    wg_cuda_scope scope = wg_cuda_enter(wg_stream_device(stream));
    bool ok = give_to_gl(buffer, stream, error);
    wg_cuda_leave(scope);
    return ok;
}

static bool copy_to_image(wg_registration *image, wg_stream *stream, const wg_array *rgba8,
                          wg_error *error)
{
    size_t row = (size_t)rgba8->width * sizeof(wg_rgba);
    cudaArray_t array = NULL;
    cudaError_t code = cudaGraphicsSubResourceGetMappedArray(&array, image, 0, 0);
    if (code == cudaSuccess)
        code = cudaMemcpy2DToArrayAsync(array, 0, 0, rgba8->data, row, row, (size_t)rgba8->height,
                                        cudaMemcpyDeviceToDevice, wg_cuda_stream(stream));
    return wg_cuda_check(wg_stream_device(stream), code, "cudaMemcpy2DToArrayAsync", error);
}

static bool fill_image(wg_registration *image, wg_stream *stream, const wg_array *rgba8,
                       wg_error *error)
{
    wg_cuda_scope scope = wg_cuda_enter(wg_stream_device(stream));
    bool ok = take_from_gl(image, stream, error);
    if (ok) {
        bool copied = copy_to_image(image, stream, rgba8, error);
        ok = give_to_gl(image, stream, error) && copied;
    }
    wg_cuda_leave(scope);
    return ok;
}

static bool pin(wg_device *device, unsigned char *host, size_t bytes)
{
    wg_cuda_scope scope = wg_cuda_enter(device);
    cudaError_t code = cudaHostRegister(host, bytes, cudaHostRegisterDefault);
    wg_cuda_leave(scope);
    return code == cudaSuccess;
}

static void unpin(wg_device *device, unsigned char *host)
{
    wg_cuda_scope scope = wg_cuda_enter(device);
    cudaHostUnregister(host);
    wg_cuda_leave(scope);
}

const wg_interop *wg_interop_of(const wg_device *device)
{
    static const wg_interop cuda = {
        .register_buffer = register_buffer,
        .register_image = register_image,
        .unregister = unregister,
        .map = map,
        .unmap = unmap,
        .fill_image = fill_image,
        .pin = pin,
        .unpin = unpin,
    };
    return wg_device_describe(device)->backend == WG_BACKEND_CUDA ? &cuda : NULL;
}
