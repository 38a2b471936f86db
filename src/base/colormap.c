#include "base/colormap.h"

#include <stdint.h>

const char *const wg_colormap_names[WG_COLORMAP_COUNT] = {"auto",  "viridis",  "magma", "inferno",
                                                          "turbo", "coolwarm", "gray"};

enum { STOPS = 9 };

// Evenly spaced colours of the maps that plotting tools know by these names; we blend between them.
static const uint32_t stops[WG_COLORMAP_COUNT][STOPS] = {
    [WG_COLORMAP_VIRIDIS] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962,
                             0xaddc30, 0xfde725},
    [WG_COLORMAP_MAGMA] = {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961,
                           0xfec488, 0xfcfdbf},
    [WG_COLORMAP_INFERNO] = {0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754, 0xe45a31, 0xf98e09,
                             0xf9cb35, 0xfcffa4},
    [WG_COLORMAP_TURBO] = {0x30123b, 0x466be3, 0x28bceb, 0x32f298, 0xa4fc3c, 0xeecf3a, 0xfb7e21,
                           0xd02f05, 0x7a0403},
    [WG_COLORMAP_COOLWARM] = {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb9d0f9, 0xdddcdc, 0xf5c4ac, 0xf4987a,
                              0xdd5f4b, 0xb40426},
};

static unsigned char blend(const uint32_t *pair, int shift, uint32_t weight)
{
    uint32_t low = pair[0] >> shift & 255, high = pair[1] >> shift & 255;
    return (unsigned char)((low * (255 - weight) + high * weight + 127) / 255);
}

wg_rgba wg_colormap_entry(wg_colormap colormap, int entry)
{
    if (colormap == WG_COLORMAP_GRAY) {
        unsigned char level = (unsigned char)entry;
        return (wg_rgba){level, level, level, 255};
    }
    int position = entry * (STOPS - 1), stop = entry == 255 ? STOPS - 2 : position / 255;
    const uint32_t *pair = stops[colormap ? colormap : WG_COLORMAP_VIRIDIS] + stop;
    uint32_t weight = (uint32_t)(position - stop * 255);
    return (wg_rgba){blend(pair, 16, weight), blend(pair, 8, weight), blend(pair, 0, weight), 255};
}

wg_palette wg_palette_for(const wg_array *array, wg_palette palette)
{
    if (array->scalar != WG_UINT8 || array->channels > 1 || palette.colormap)
        return palette;
    return (wg_palette){WG_COLORMAP_GRAY, true, true, palette.has_min ? palette.min : 0,
                        palette.has_max ? palette.max : 255};
}
