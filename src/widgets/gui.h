// A thin C binding of Dear ImGui: input, regions, drawing and text. widgets.h builds on it.
//
//     wg_gui_wait -> wg_gui_begin -> regions, rows, areas, drawing -> wg_gui_end -> swap
//
// Functions that take no gui work between begin and end. All positions and sizes are framebuffer
// pixels from the top left; wg_dp turns a designed size into pixels. An `id` is a literal that is
// unique within its region or wg_gui_push_id. Other text is only ever drawn, so it may be a user's.
// Main thread only.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/colormap.h"
#include "base/rect.h"
#include "widgets/theme.h"

typedef struct wg_gui wg_gui;
struct GLFWwindow;

// It has an ImGui context of its own, and takes the window's user pointer and input callbacks. The
// window's GL context must be current here, in destroy, and from begin to end.
wg_gui *wg_gui_create(struct GLFWwindow *window);
void wg_gui_destroy(wg_gui *gui); // takes NULL

// The user's zoom, on top of the monitor's own scale. It is held within 0.5 to 4.
void wg_gui_set_scale(wg_gui *gui, double scale);
double wg_gui_scale(const wg_gui *gui);

// Handles the window's events, after sleeping until there is one, but for `seconds` at most and not
// while a frame is due. True when one is: something happened, or the last frame has yet to settle.
bool wg_gui_wait(wg_gui *gui, double seconds);
// Returns the whole framebuffer, which is the outermost region.
wg_rect wg_gui_begin(wg_gui *gui);
// Draws the frame into the bound framebuffer. False if it lacked glyphs that the next will have.
bool wg_gui_end(wg_gui *gui);
void wg_gui_redraw_in(double seconds); // makes a frame due

double wg_dp(double size); // in whole pixels

// Layout. A region clips what is in it, takes the mouse, and lies over all that its parent
// draws and over earlier regions.
typedef struct {
    wg_rgba background;
    double padding, rounding;
    bool scrolls;
    bool passive; // the mouse goes through it
} wg_gui_region;

void wg_gui_region_begin(const char *id, wg_rect rect, wg_gui_region region);
void wg_gui_region_end(void);
// Takes the next row of the region, between its paddings. One of height 0 tells where that is.
wg_rect wg_gui_row(double height);
bool wg_gui_is_visible(wg_rect rect); // not scrolled or clipped away
// Scrolls the region to its top, or keeps it at its end unless the user has scrolled up.
void wg_gui_scroll_to_top(void);
void wg_gui_follow_end(void);
void wg_gui_scroll_to(wg_rect rect); // brings it to the middle of the region

void wg_gui_push_id(int id);
void wg_gui_pop_id(void);

// A popup is a region under `anchor`, as high as its rows. End it only if begin returned true.
void wg_gui_popup_open(const char *id);
bool wg_gui_popup_begin(const char *id, wg_rect anchor, double width);
void wg_gui_popup_close(void); // from within
void wg_gui_popup_end(void);
// The same beside the mouse, for this frame.
void wg_gui_tooltip_begin(double width);
void wg_gui_tooltip_end(void);

// Input.
typedef struct {
    bool hovered;
    bool rested;         // hovered for long enough to want a tooltip
    bool pressed, held;  // the left button went down here: in this frame; and is still down
    bool dragged;        // held, and the mouse has moved since
    bool released;       // and came up here again
    bool clicked;        // released without having been dragged
    bool double_clicked; // on the second press
    bool right_held;
    wg_point mouse;
    wg_point moved; // since the last frame, while a button is held
    double wheel;   // notches, up is positive
} wg_gui_touch;

// What the mouse does to a rectangle. Where areas of one region overlap, the first gets it.
wg_gui_touch wg_gui_area(const char *id, wg_rect rect);
// The wheel over the last area does not scroll its region.
void wg_gui_keep_wheel(void);
void wg_gui_hand_cursor(void);

// A GLFW key (printable ones as the layout labels them) went down or repeated with exactly these
// GLFW_MOD_ flags. Both are false while text is being edited or a popup is open.
bool wg_gui_key(int key, int mods);
bool wg_gui_typed(unsigned character);
int wg_gui_mods(void);            // those that are down
const char *wg_gui_dropped(void); // a file dropped on the window, or NULL; good for this frame
void wg_gui_copy(const char *text);

// One line of text at a time can be edited. Edit_start gives `id` the keyboard. Edit draws it and
// is true while it has it; `*entered` is NULL until Enter or a click elsewhere gives the text,
// which is good for this frame.
void wg_gui_edit_start(const char *id, const char *text);
bool wg_gui_is_editing(const char *id);
bool wg_gui_edit(const char *id, wg_rect rect, const char **entered);
bool wg_gui_enter_pressed(void); // in this frame, which tells the two apart
// Takes a row. True when the colour was changed.
bool wg_gui_colour_picker(const char *id, float rgba[4], bool with_alpha);

// Drawing, in order, into the current region.
void wg_gui_fill(wg_rect rect, wg_rgba colour, double rounding);
void wg_gui_outline(wg_rect rect, wg_rgba colour, double rounding, double thickness);
void wg_gui_gradient(wg_rect rect, wg_rgba from, wg_rgba to, bool downwards);
void wg_gui_line(wg_point from, wg_point to, wg_rgba colour, double thickness);
void wg_gui_polyline(const wg_point *points, int count, wg_rgba colour, double thickness);
void wg_gui_triangle(wg_point a, wg_point b, wg_point c, wg_rgba colour); // clockwise
void wg_gui_disc(wg_point centre, double radius, wg_rgba colour);
void wg_gui_ring(wg_point centre, double radius, wg_rgba colour, double thickness);
void wg_gui_clip_begin(wg_rect rect); // it clips areas too
void wg_gui_clip_end(void);

// `length` bytes of UTF-8 on one line, with its top left at `at`.
void wg_gui_text(wg_point at, wg_font font, wg_rgba colour, const char *text, size_t length);
double wg_gui_text_width(wg_font font, const char *text, size_t length);
double wg_gui_text_height(wg_font font);

// Has `draw` called at this point of the drawing, during wg_gui_end, with a copy of `data` and the
// rectangle to clip to. The viewport is the whole framebuffer, and GL's state is set up again
// after.
void wg_gui_draw_gl(void (*draw)(const void *data, wg_rect clip), const void *data, size_t bytes);

// A picture from packed RGBA8 in host memory. It lasts as long as the gui.
typedef struct {
    unsigned texture; // 0 for none
    int width, height;
} wg_gui_picture;

wg_gui_picture wg_gui_picture_create(const unsigned char *rgba8, int width, int height);
// Covers `rect`, cropping the picture to its proportions.
void wg_gui_picture_draw(wg_gui_picture picture, wg_rect rect, double rounding);

#ifdef __cplusplus
}
#endif
