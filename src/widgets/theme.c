#include "widgets/theme.h"

// Text of every shade but `faint` has a contrast of at least 6 to 1 on panel, card and control,
// because a projector washes out the dark end.
const wg_theme_colours wg_theme = {
    .stage = {13, 15, 19, 255},
    .panel = {22, 25, 31, 255},
    .card = {30, 34, 42, 255},
    .control = {39, 44, 54, 255},
    .hover = {53, 60, 73, 255},
    .line = {44, 49, 60, 255},
    .text = {234, 237, 242, 255},
    .prose = {203, 210, 221, 255},
    .muted = {168, 177, 192, 255},
    .faint = {120, 129, 146, 255},
    .accent = {94, 214, 190, 255},
    .on_accent = {9, 30, 27, 255},
    .code = {166, 205, 255, 255},
    .warning = {245, 194, 107, 255},
    .error = {255, 143, 137, 255},
    .axis_x = {255, 122, 122, 255},
    .axis_y = {134, 226, 132, 255},
    .shade = {13, 15, 19, 216},
};

#define SANS "Inter,DejaVu Sans,sans"
#define MONO "JetBrains Mono,DejaVu Sans Mono,monospace"

const wg_theme_font wg_theme_fonts[WG_FONT_COUNT] = {
    [WG_FONT_BODY] = {SANS ":regular", 18},    [WG_FONT_SMALL] = {SANS ":medium", 16},
    [WG_FONT_STRONG] = {SANS ":semibold", 18}, [WG_FONT_TITLE] = {SANS ":semibold", 27},
    [WG_FONT_MONO] = {MONO ":regular", 18},    [WG_FONT_MONO_SMALL] = {MONO ":regular", 16},
};

wg_rgba wg_faded(wg_rgba colour, double opacity)
{
    colour.a = (unsigned char)(colour.a * opacity);
    return colour;
}
