// How numbers become colours.
#pragma once

#include "warpglass.h"

typedef enum {
    WG_COLORMAP_AUTO, // elements of 3 or 4 channels are colours; others take viridis
    WG_COLORMAP_VIRIDIS,
    WG_COLORMAP_MAGMA,
    WG_COLORMAP_INFERNO,
    WG_COLORMAP_TURBO,
    WG_COLORMAP_COOLWARM,
    WG_COLORMAP_GRAY,
    WG_COLORMAP_COUNT,
} wg_colormap;

// Zeroed: the map that suits the data, over the data's own range.
typedef struct {
    wg_colormap colormap;
    bool has_min, has_max;
    double min, max;
} wg_palette;

// Single bytes are brightness already, so with no map named they are shown in grey, from 0 to 255.
wg_palette wg_palette_for(const wg_array *array, wg_palette palette);

extern const char *const wg_colormap_names[WG_COLORMAP_COUNT];

typedef struct {
    unsigned char r, g, b, a;
} wg_rgba;

// Colours that no map holds.
#define WG_NAN_COLOUR ((wg_rgba){255, 0, 255, 255})
#define WG_PLUS_INFINITY_COLOUR ((wg_rgba){255, 190, 230, 255})
#define WG_MINUS_INFINITY_COLOUR ((wg_rgba){0, 255, 255, 255})

// Entry 0 to 255 of a map. A value v takes entry round(255 * (v - min) / (max - min)), clamped.
wg_rgba wg_colormap_entry(wg_colormap colormap, int entry);
