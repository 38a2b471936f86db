// Texture objects, over a CUDA array or over linear memory.
#include "device/cuda/state.h"

typedef struct {
    wg_texture base;
    wg_array layout;
    cudaArray_t array;
    struct cudaPitchedPtr linear; // in its place
} cuda_texture;

static struct cudaChannelFormatDesc format_of(const wg_array *layout)
{
    wg_scalar scalar = layout->scalar;
    int bits = 8 * (int)wg_scalar_size(scalar), channels = layout->channels;
    bool is_signed = scalar == WG_INT8 || scalar == WG_INT16 || scalar == WG_INT32;
    return (struct cudaChannelFormatDesc){bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                          channels > 2 ? bits : 0,
                                          wg_scalar_is_float(scalar) ? cudaChannelFormatKindFloat
                                          : is_signed                ? cudaChannelFormatKindSigned
                                                      : cudaChannelFormatKindUnsigned};
}

static struct cudaTextureDesc modes_of(const wg_sampler *sampler, wg_scalar scalar, int dimensions)
{
    static const enum cudaTextureAddressMode addresses[] = {
        [WG_ADDRESS_WRAP] = cudaAddressModeWrap,
        [WG_ADDRESS_CLAMP] = cudaAddressModeClamp,
        [WG_ADDRESS_MIRROR] = cudaAddressModeMirror,
        [WG_ADDRESS_BORDER] = cudaAddressModeBorder};
    bool as_stored = sampler->read_element || wg_scalar_is_float(scalar);
    struct cudaTextureDesc modes = {
        .filterMode =
            sampler->filter == WG_FILTER_LINEAR ? cudaFilterModeLinear : cudaFilterModePoint,
        .readMode = as_stored ? cudaReadModeElementType : cudaReadModeNormalizedFloat,
        .normalizedCoords = !sampler->texel_coords};
    // The hardware filters a 1D texture as one row, and would blend half of a border into it.
    for (int axis = 0; axis < 3; axis++)
        modes.addressMode[axis] =
            addresses[axis < dimensions ? sampler->address[axis] : WG_ADDRESS_CLAMP];
    return modes;
}

static bool make_array(cuda_texture *texture, int dimensions, struct cudaResourceDesc *resource,
                       wg_error *error)
{
    const wg_array *layout = &texture->layout;
    struct cudaChannelFormatDesc format = format_of(layout);
    struct cudaExtent extent = {(size_t)layout->width, dimensions > 1 ? (size_t)layout->height : 0,
                                dimensions > 2 ? (size_t)layout->depth : 0};
    bool ok;
    WG_CUDA_CALL(ok, texture->base.device, error, cudaMalloc3DArray, &texture->array, &format,
                 extent, cudaArrayDefault);
    *resource = (struct cudaResourceDesc){cudaResourceTypeArray, .res.array = {texture->array}};
    return ok;
}

static bool make_linear(cuda_texture *texture, int dimensions, struct cudaResourceDesc *resource,
                        wg_error *error)
{
    const wg_array *layout = &texture->layout;
    size_t width = (size_t)layout->width, height = (size_t)layout->height;
    bool ok;
    WG_CUDA_CALL(ok, texture->base.device, error, cudaMalloc3D, &texture->linear,
                 (struct cudaExtent){layout->pitch, height, 1});
    if (dimensions == 1)
        *resource = (struct cudaResourceDesc){
            cudaResourceTypeLinear,
            .res.linear = {texture->linear.ptr, format_of(layout), layout->pitch}};
    else
        *resource = (struct cudaResourceDesc){
            cudaResourceTypePitch2D, .res.pitch2D = {texture->linear.ptr, format_of(layout), width,
                                                     height, texture->linear.pitch}};
    return ok;
}

static void texture_destroy(wg_texture *base)
{
    cuda_texture *texture = (cuda_texture *)base;
    if (base->handle)
        WG_CUDA_TRY(base->device, cudaDestroyTextureObject(base->handle));
    if (texture->array)
        WG_CUDA_TRY(base->device, cudaFreeArray(texture->array));
    if (texture->linear.ptr)
        WG_CUDA_TRY(base->device, cudaFree(texture->linear.ptr));
    free(texture);
}

static wg_texture *texture_create(wg_device *device, const wg_array *layout, int dimensions,
                                  const wg_sampler *sampler, wg_error *error)
{
    cuda_texture *texture = WG_NEW(cuda_texture, 1);
    texture->base.device = device;
    texture->layout = *layout;

    struct cudaResourceDesc resource;
    struct cudaTextureDesc modes = modes_of(sampler, layout->scalar, dimensions);
    cudaTextureObject_t object = 0;
    bool ok =
        (sampler->linear_memory ? make_linear : make_array)(texture, dimensions, &resource, error);
    if (ok)
        WG_CUDA_CALL(ok, device, error, cudaCreateTextureObject, &object, &resource, &modes, NULL);
    texture->base.handle = object;
    if (ok)
        return &texture->base;
    texture_destroy(&texture->base);
    return NULL;
}

static bool texture_fill(wg_texture *base, const unsigned char *texels, wg_stream *stream,
                         wg_error *error)
{
    const cuda_texture *texture = (const cuda_texture *)base;
    const wg_array *layout = &texture->layout;
    size_t width = (size_t)layout->width, height = (size_t)layout->height;
    // An array's width counts texels, and that of linear memory bytes.
    struct cudaMemcpy3DParms copy = {
        .srcPtr = {(void *)texels, layout->pitch, width, height},
        .dstArray = texture->array,
        .dstPtr = texture->linear,
        .extent = {texture->array ? width : layout->pitch, height, (size_t)layout->depth},
        .kind = cudaMemcpyDeviceToDevice};
    bool ok;
    WG_CUDA_CALL(ok, base->device, error, cudaMemcpy3DAsync, &copy, wg_cuda_stream(stream));
    return ok;
}

void wg_cuda_add_textures(wg_device_table *table)
{
    table->texture_create = texture_create;
    table->texture_destroy = texture_destroy;
    table->texture_fill = texture_fill;
}
