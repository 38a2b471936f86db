// What the C++ files of the binding share.
#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include <imgui.h>
#include <imgui_internal.h>

#include "widgets/gui.h"

struct GLFWcursor;

constexpr int WG_GUI_FOCUS_FRAMES = 3;

struct wg_gui_event {
    enum { MOVE, BUTTON, WHEEL, KEY, CHARACTER, DROP } kind;
    int code, mods;
    bool down;
    ImVec2 position;
    std::string path;
};

struct wg_gui_call {
    void (*draw)(const void *data, wg_rect clip);
    std::vector<unsigned char> data;
};

struct wg_gui {
    GLFWwindow *window;
    ImGuiContext *context, *callers_context;
    double scale = 1;      // the user's
    double pixel_scale;    // with the monitor's
    double due, last_time; // on wg_now's clock
    int settling;          // frames still to draw after the last event

    std::deque<wg_gui_event> queue;
    std::vector<wg_gui_event> events; // this frame's
    int mods;
    bool keys_taken; // by an edit or a popup
    GLFWcursor *hand, *beam;
    ImGuiID resting_on;
    double resting_since;

    ImFont *fonts[WG_FONT_COUNT];
    double font_scale; // that they were made for
    std::set<ImWchar> extra_glyphs;
    bool lacks_glyphs;

    ImGuiID edit;
    int edit_age; // in frames
    bool edit_seen;
    char edit_text[1024];

    std::vector<wg_gui_region> regions;
    std::vector<ImVec2> next_rows; // of the regions around the current one
    std::deque<wg_gui_call> calls;
    std::vector<unsigned> pictures;
};

void wg_gui_input_attach(wg_gui &gui);
void wg_gui_input_detach(wg_gui &gui);
void wg_gui_input_feed(wg_gui &gui);
void wg_gui_input_show_cursor(const wg_gui &gui);

void wg_gui_fonts_build(wg_gui &gui);
// Makes the next frame's fonts hold every character of the text.
void wg_gui_fonts_require(wg_gui &gui, const char *text, size_t length);

inline wg_gui &current_gui()
{
    return *static_cast<wg_gui *>(ImGui::GetIO().UserData);
}

inline ImVec2 vec(double x, double y)
{
    return {static_cast<float>(x), static_cast<float>(y)};
}

inline ImVec2 vec(wg_point point)
{
    return vec(point.x, point.y);
}

inline ImRect box(wg_rect rect)
{
    return {vec(rect.x, rect.y), vec(rect.x + rect.width, rect.y + rect.height)};
}

inline ImU32 packed(wg_rgba colour)
{
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

inline float dp(double size)
{
    return static_cast<float>(wg_dp(size));
}
