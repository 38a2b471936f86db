// A texture is one allocation: the descriptor that kernels read, then the texels.
#include <assert.h>
#include <string.h>

#include "device/cpu/cpu.h"

static_assert(sizeof(wg_cpu_texture) <= WG_CPU_ALIGNMENT, "the texels follow the descriptor");

typedef struct {
    wg_texture base;
    unsigned char *memory;
    size_t texel_bytes;
} cpu_texture;

static wg_cpu_texel_kind kind_of(wg_scalar scalar)
{
    if (wg_scalar_is_float(scalar))
        return WG_CPU_TEXEL_FLOAT;
    bool is_signed = scalar == WG_INT8 || scalar == WG_INT16 || scalar == WG_INT32;
    return is_signed ? WG_CPU_TEXEL_SIGNED : WG_CPU_TEXEL_UNSIGNED;
}

static wg_cpu_texture describe(const wg_array *layout, int dimensions, const wg_sampler *sampler)
{
    static const wg_cpu_address modes[] = {[WG_ADDRESS_WRAP] = WG_CPU_WRAP,
                                           [WG_ADDRESS_CLAMP] = WG_CPU_CLAMP,
                                           [WG_ADDRESS_MIRROR] = WG_CPU_MIRROR,
                                           [WG_ADDRESS_BORDER] = WG_CPU_BORDER};
    const wg_address *address = sampler->address;
    return (wg_cpu_texture){.size = {layout->width, layout->height, layout->depth},
                            .dimensions = dimensions,
                            .channels = layout->channels,
                            .kind = kind_of(layout->scalar),
                            .channel_bytes = (int)wg_scalar_size(layout->scalar),
                            .address = {modes[address[0]], modes[address[1]], modes[address[2]]},
                            .linear_filter = sampler->filter == WG_FILTER_LINEAR,
                            .normalized_coords = !sampler->texel_coords,
                            .read_as_float = !sampler->read_element,
                            .linear_memory = sampler->linear_memory};
}

wg_texture *wg_cpu_texture_create(wg_device *device, const wg_array *layout, int dimensions,
                                  const wg_sampler *sampler, wg_error *error)
{
    size_t bytes =
        wg_array_count(layout) * (size_t)layout->channels * wg_scalar_size(layout->scalar);
    unsigned char *memory = wg_device_alloc(device, WG_CPU_ALIGNMENT + bytes, error);
    if (!memory)
        return NULL;
    wg_cpu_texture descriptor = describe(layout, dimensions, sampler);
    descriptor.texels = memory + WG_CPU_ALIGNMENT;
    memcpy(memory, &descriptor, sizeof descriptor);
    cpu_texture *texture = WG_NEW(cpu_texture, 1);
    *texture = (cpu_texture){{.device = device, .handle = (uintptr_t)memory}, memory, bytes};
    return &texture->base;
}

void wg_cpu_texture_destroy(wg_texture *texture)
{
    wg_device_release(texture->device, ((cpu_texture *)texture)->memory);
    free(texture);
}

bool wg_cpu_texture_fill(wg_texture *base, const unsigned char *texels, wg_stream *stream,
                         wg_error *error)
{
    const cpu_texture *texture = (cpu_texture *)base;
    return wg_cpu_copy(stream, texture->memory + WG_CPU_ALIGNMENT, texels, texture->texel_bytes,
                       error);
}
