// Text, buttons and sliders, drawn in the theme's look. The rules of gui.h apply.
#pragma once

#include "base/error.h"
#include "present/surface.h"
#include "widgets/gui.h"

typedef enum { WG_ALIGN_LEFT, WG_ALIGN_CENTRE, WG_ALIGN_RIGHT } wg_align;

// Zeroed is body text in the theme's text colour, on the left.
typedef struct {
    wg_font font;
    wg_rgba colour;
    wg_align align; // of a label
    bool verbatim;  // in a paragraph, backticks are just backticks
} wg_style;

// One line in the middle of the rectangle's height, cut short with an ellipsis where it must be.
void wg_label(wg_rect rect, wg_style style, const char *text);
void wg_labelf(wg_rect rect, wg_style style, const char *format, ...) WG_PRINTF(3, 4);
double wg_label_width(wg_font font, const char *text);

// Wrapped text, with `code` spans in mono. An empty line parts paragraphs.
void wg_paragraph(wg_style style, const char *text); // takes the rows that it needs
void wg_paragraph_at(wg_rect rect, wg_style style, const char *text);
double wg_paragraph_height(double width, wg_style style, const char *text);

// These take rows.
void wg_space(double size);           // a designed size
wg_rect wg_control_row(void);         // of the standard height, with a gap after it
wg_rect wg_heading(const char *text); // returns the room that is left at its right
void wg_subheading(const char *text);
// A control row with `name` on the left, which explains itself by `help`. Returns the rest.
wg_rect wg_named_row(const char *name, const char *help);
// Text on a tinted card, as for a warning.
void wg_callout(wg_rgba tint, const char *text);
void wg_code_card(const char *text);

// A bar that is filled to `fraction`, with `text` on it.
void wg_progress(wg_rect rect, double fraction, const char *text);

void wg_tooltip(const char *text); // beside the mouse, for this frame; nothing for "" or NULL

typedef enum {
    WG_ICON_NONE,
    WG_ICON_PLAY,
    WG_ICON_PAUSE,
    WG_ICON_STEP,
    WG_ICON_RESTART,
    WG_ICON_RESET,
    WG_ICON_LEFT,
    WG_ICON_RIGHT,
    WG_ICON_DOWN,
    WG_ICON_UP,
    WG_ICON_CLOSE,
    WG_ICON_CHECK,
    WG_ICON_GRID,
    WG_ICON_PLUS,
    WG_ICON_PENCIL,
    WG_ICON_COPY,
} wg_icon;

void wg_icon_draw(wg_icon icon, wg_point centre, wg_rgba colour);

typedef struct {
    const char *text; // or NULL
    wg_icon icon;
    const char *help; // or NULL; for a disabled button, the reason
    bool selected, disabled;
    bool quiet;   // no background until it is hovered
    bool primary; // the one thing that its view is for
} wg_button_look;

bool wg_button(const char *id, wg_rect rect, wg_button_look look);
double wg_button_width(wg_button_look look);

// These return true when the user has changed the value.
bool wg_switch(const char *id, wg_rect rect, bool *on);
// Side by side where the names fit, and otherwise a menu. `*index` may be -1 for none.
bool wg_choice(const char *id, wg_rect rect, const char *const *names, int count, int *index);
bool wg_menu(const char *id, wg_rect rect, const char *const *names, int count, int *index);
// A menu's list alone, once wg_gui_popup_open has opened it.
bool wg_menu_popup(const char *id, wg_rect anchor, const char *const *names, int count, int *index);
bool wg_tabs(const char *id, wg_rect rect, const char *const *names, int count, int *index);

typedef struct {
    double min, max;
    double step; // 0 for any
    bool logarithmic;
} wg_slider_range;

// Dragging stays within the range; a typed number need not. A click on the number edits it.
bool wg_slider(const char *id, wg_rect rect, wg_slider_range range, double *value);
// The slider's track alone.
bool wg_track(const char *id, wg_rect rect, wg_slider_range range, double *value);
// A number to drag sideways, by `speed` for each pixel, or to click and type.
bool wg_number_field(const char *id, wg_rect rect, double speed, double step, double *value);
// Shows `text`, and returns what the user has typed in its place (good for this frame), or NULL.
const char *wg_text_field(const char *id, wg_rect rect, const char *text);

void wg_draw_ramp(wg_rect rect, wg_colormap colormap); // from left to right
// Draws the surface's picture at this point of the drawing, clipped to the current region.
void wg_draw_surface(wg_surface *surface, wg_placement placement);
// A fill that spares `hole`, which a surface will cover: it would cost as much as the surface.
void wg_fill_around(wg_rect rect, wg_rect hole, wg_rgba colour, double rounding);
