// What texture hardware ignores and what it refuses. Both back ends hold to it.
#include "device/device.h"

static void explain(wg_text *note, const char *sentence)
{
    if (note)
        wg_text_printf(note, "%s%s", note->length ? " " : "", sentence);
}

static bool check_texel(const wg_array *layout, wg_error *error)
{
    if (layout->channels != 1 && layout->channels != 2 && layout->channels != 4)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a texel has 1, 2 or 4 channels, and this one has %d\n"
                       "Use a type such as float4 or uchar4, and leave a channel unused.",
                       layout->channels);
    if (wg_scalar_size(layout->scalar) > 4 || layout->scalar == WG_BOOL)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a texture cannot hold %s\nUse float, or integers of 8, 16 or 32 bits.",
                       wg_scalar_name(layout->scalar));
    return true;
}

static bool check_size(const wg_array *layout, int dimensions, bool linear_memory, wg_error *error)
{
    // What every GPU since 2016 allows.
    static const int in_array[3][3] = {{131072, 1, 1}, {131072, 65536, 1}, {16384, 16384, 16384}};
    static const int in_linear[2][3] = {{1 << 27, 1, 1}, {131072, 65000, 1}};
    if (dimensions < 1 || dimensions > 3)
        return WG_FAIL(error, WG_BAD_SCENE, "a texture has 1, 2 or 3 dimensions, not %d",
                       dimensions);
    if (linear_memory && dimensions == 3)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "a 3D texture cannot lie in linear memory\nUse memory=array.");

    const int *most = linear_memory ? in_linear[dimensions - 1] : in_array[dimensions - 1];
    const int size[3] = {layout->width, layout->height, layout->depth};
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] < 1 || size[axis] > most[axis])
            return WG_FAIL(error, WG_BAD_SCENE,
                           "a %dD texture holds at most %d texels along %c, and this one has %d%s",
                           dimensions, most[axis], "xyz"[axis], size[axis],
                           dimensions == 1 && axis == 0 && !linear_memory
                               ? "\nWith memory=linear and tex1Dfetch it can be longer."
                               : "");
    return true;
}

static void settle_plain_fetch(wg_sampler *sampler, wg_text *note)
{
    bool wraps = sampler->address[0] == WG_ADDRESS_WRAP || sampler->address[0] == WG_ADDRESS_MIRROR;
    if (sampler->filter != WG_FILTER_POINT || !sampler->texel_coords || wraps)
        explain(note, "A 1D texture in linear memory is read by index, with tex1Dfetch: filter, "
                      "address and coords are ignored, and a fetch past either end gives 0.");
    sampler->filter = WG_FILTER_POINT;
    sampler->texel_coords = true;
    for (int axis = 0; axis < 3; axis++)
        sampler->address[axis] = WG_ADDRESS_BORDER;
}

static void settle_texel_coords(wg_sampler *sampler, int dimensions, wg_text *note)
{
    bool matters = false;
    for (int axis = 0; axis < 3; axis++) {
        wg_address *address = &sampler->address[axis];
        if (*address == WG_ADDRESS_WRAP || *address == WG_ADDRESS_MIRROR) {
            *address = WG_ADDRESS_CLAMP;
            matters |= axis < dimensions;
        }
    }
    if (matters)
        explain(note, "Wrap and mirror need coords=normalized: with coords=texel the hardware "
                      "clamps instead.");
}

static bool settle_integers(wg_sampler *sampler, wg_scalar scalar, wg_text *note, wg_error *error)
{
    bool wide = wg_scalar_size(scalar) == 4;
    if (wide && !sampler->read_element) {
        sampler->read_element = true;
        explain(note, "Only 8- and 16-bit integers can be read as floats: read=float is ignored, "
                      "and a fetch gives the integer.");
    }
    if (sampler->read_element && sampler->filter == WG_FILTER_LINEAR)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "filter=linear blends texels into a float, but this texture is read as %s\n"
                       "Use filter=point, or %s.",
                       wg_scalar_name(scalar), wide ? "store floats" : "read=float");
    return true;
}

bool wg_sampler_settle(wg_sampler *sampler, const wg_array *layout, int dimensions, wg_text *note,
                       wg_error *error)
{
    wg_array texels = wg_array_resolve(*layout);
    if (!check_texel(&texels, error) ||
        !check_size(&texels, dimensions, sampler->linear_memory, error))
        return false;
    if (sampler->linear_memory && dimensions == 1)
        settle_plain_fetch(sampler, note);
    else if (sampler->texel_coords)
        settle_texel_coords(sampler, dimensions, note);
    return wg_scalar_is_float(texels.scalar) ||
           settle_integers(sampler, texels.scalar, note, error);
}
