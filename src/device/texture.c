#include "device/backend.h"

wg_texture *wg_texture_create(wg_device *device, const wg_array *layout, int dimensions,
                              const wg_sampler *sampler, wg_error *error)
{
    wg_array packed = wg_array_resolve((wg_array){.width = layout->width,
                                                  .height = layout->height,
                                                  .depth = layout->depth,
                                                  .scalar = layout->scalar,
                                                  .channels = layout->channels});
    return device->table->texture_create(device, &packed, dimensions, sampler, error);
}

void wg_texture_destroy(wg_texture *texture)
{
    if (texture)
        texture->device->table->texture_destroy(texture);
}

bool wg_texture_fill(wg_texture *texture, const unsigned char *texels, wg_stream *stream,
                     wg_error *error)
{
    return texture->device->table->texture_fill(texture, texels, stream, error);
}

uint64_t wg_texture_handle(const wg_texture *texture)
{
    return texture->handle;
}
