// The look: every colour, font and standard size. Sizes are to be passed through wg_dp.
#pragma once

#include "base/colormap.h"

typedef struct {
    wg_rgba stage;          // behind pictures
    wg_rgba panel, card;    // what text lies on
    wg_rgba control, hover; // what can be clicked
    wg_rgba line;
    wg_rgba text, prose, muted, faint;
    wg_rgba accent, on_accent;
    wg_rgba code, warning, error;
    wg_rgba axis_x, axis_y;
    wg_rgba shade; // translucent, over a picture
} wg_theme_colours;

extern const wg_theme_colours wg_theme;

typedef enum {
    WG_FONT_BODY,
    WG_FONT_SMALL,
    WG_FONT_STRONG,
    WG_FONT_TITLE,
    WG_FONT_MONO,
    WG_FONT_MONO_SMALL,
    WG_FONT_COUNT,
} wg_font;

typedef struct {
    const char *pattern; // for fontconfig
    double size;         // from the top of ascenders to the bottom of descenders
} wg_theme_font;

extern const wg_theme_font wg_theme_fonts[WG_FONT_COUNT];

enum { WG_ROW_HEIGHT = 28, WG_GAP = 6, WG_PADDING = 18, WG_ROUNDING = 6 };

wg_rgba wg_faded(wg_rgba colour, double opacity);
