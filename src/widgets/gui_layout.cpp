// Regions, popups, and the parts of them that answer the mouse and the keyboard.
#include <GLFW/glfw3.h>
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "widgets/gui_state.h"

extern "C" {
#include "base/clock.h"
}

namespace
{

constexpr double TOOLTIP_DELAY = 0.45;

void enter_region(wg_gui_region region)
{
    current_gui().regions.push_back(region);
    wg_gui_row(region.padding);
}

void leave_region()
{
    wg_gui_row(current_gui().regions.back().padding);
    current_gui().regions.pop_back();
}

void enter_floating_region(double padding)
{
    wg_gui_region region{};
    region.padding = wg_dp(padding);
    enter_region(region);
    // ImGui hides a window in the frame that measures it.
    if (ImGui::IsWindowAppearing())
        wg_gui_redraw_in(0);
}

void limit_next_window(double width)
{
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    width = std::min<double>(width, screen.x);
    ImGui::SetNextWindowSizeConstraints(vec(width, 0), vec(width, screen.y * 0.8));
}

// What has been clicked needs no explaining until the mouse has left it.
bool has_rested(ImGuiID id, bool held)
{
    wg_gui &gui = current_gui();
    if (gui.resting_on != id) {
        gui.resting_on = id;
        gui.resting_since = wg_now();
    }
    if (held)
        gui.resting_since = HUGE_VAL;
    double left = gui.resting_since + TOOLTIP_DELAY - wg_now();
    if (left > 0)
        wg_gui_redraw_in(left);
    return left <= 0;
}

bool key_pressed(int key)
{
    const auto &events = current_gui().events;
    return std::any_of(events.begin(), events.end(), [=](const wg_gui_event &event) {
        return event.kind == wg_gui_event::KEY && event.down && event.code == key;
    });
}

// Puts one of ImGui's own items somewhere without moving the next row.
class placed
{
  public:
    explicit placed(wg_rect rect) : window(ImGui::GetCurrentWindow()), next(window->DC.CursorPos)
    {
        window->DC.CursorPos = vec(rect.x, rect.y);
    }
    ~placed() { window->DC.CursorPos = next; }

  private:
    ImGuiWindow *window;
    ImVec2 next;
};

} // namespace

void wg_gui_region_begin(const char *id, wg_rect rect, wg_gui_region region)
{
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoMove;
    if (!region.scrolls)
        flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if (region.passive)
        flags |= ImGuiWindowFlags_NoInputs;
    current_gui().next_rows.push_back(ImGui::GetCursorScreenPos());
    ImGui::SetCursorScreenPos(vec(rect.x, rect.y));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(region.background));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, static_cast<float>(region.rounding));
    ImGui::BeginChild(id, vec(std::max(rect.width, 1.0), std::max(rect.height, 1.0)), 0, flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    enter_region(region);
}

void wg_gui_region_end()
{
    leave_region();
    ImGui::EndChild();
    ImGui::GetCurrentWindow()->DC.CursorPos = current_gui().next_rows.back();
    current_gui().next_rows.pop_back();
}

wg_rect wg_gui_row(double height)
{
    // The scroll bar lies in the padding, so rows do not move when it appears.
    double padding = current_gui().regions.back().padding;
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    wg_rect row = {window->Pos.x + padding, window->DC.CursorPos.y,
                   std::max(window->Size.x - 2 * padding, 0.0), height};
    window->DC.CursorPos.y += static_cast<float>(height);
    window->DC.CursorMaxPos.y = std::max(window->DC.CursorMaxPos.y, window->DC.CursorPos.y);
    return row;
}

bool wg_gui_is_visible(wg_rect rect)
{
    return ImGui::IsRectVisible(box(rect).Min, box(rect).Max);
}

void wg_gui_scroll_to_top()
{
    ImGui::SetScrollY(0);
    wg_gui_redraw_in(0);
}

void wg_gui_scroll_to(wg_rect rect)
{
    ImGui::SetScrollFromPosY(static_cast<float>(rect.y + rect.height / 2) -
                             ImGui::GetWindowPos().y);
    wg_gui_redraw_in(0);
}

void wg_gui_follow_end()
{
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    float end = window->DC.CursorPos.y - window->DC.CursorStartPos.y - window->Size.y +
                static_cast<float>(current_gui().regions.back().padding);
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY() && end > ImGui::GetScrollY() + 1) {
        ImGui::SetScrollY(end);
        wg_gui_redraw_in(0);
    }
}

void wg_gui_push_id(int id)
{
    ImGui::PushID(id);
}

void wg_gui_pop_id()
{
    ImGui::PopID();
}

void wg_gui_popup_open(const char *id)
{
    ImGui::OpenPopup(id);
}

bool wg_gui_popup_begin(const char *id, wg_rect anchor, double width)
{
    if (!ImGui::IsPopupOpen(id))
        return false;
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    double x = std::max(std::min(anchor.x, screen.x - width), 0.0);
    bool upwards = anchor.y > screen.y * 0.55;
    double y = upwards ? anchor.y - wg_dp(4) : anchor.y + anchor.height + wg_dp(4);
    ImGui::SetNextWindowPos(vec(x, y), ImGuiCond_Always, vec(0, upwards));
    ImGui::SetNextWindowSizeConstraints(vec(width, 0), vec(width, upwards ? y : screen.y - y));
    if (!ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav))
        return false;
    enter_floating_region(WG_GAP);
    return true;
}

void wg_gui_popup_close()
{
    ImGui::CloseCurrentPopup();
}

void wg_gui_popup_end()
{
    if (current_gui().edit == 0 && key_pressed(GLFW_KEY_ESCAPE))
        ImGui::CloseCurrentPopup();
    leave_region();
    ImGui::EndPopup();
}

void wg_gui_tooltip_begin(double width)
{
    limit_next_window(width + 2 * wg_dp(10));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(WG_ROUNDING));
    ImGui::BeginTooltip();
    ImGui::PopStyleVar();
    enter_floating_region(10);
}

void wg_gui_tooltip_end()
{
    leave_region();
    ImGui::EndTooltip();
}

wg_gui_touch wg_gui_area(const char *id, wg_rect rect)
{
    const ImGuiIO &io = ImGui::GetIO();
    wg_gui_touch touch{};
    touch.mouse = {io.MousePos.x, io.MousePos.y};
    ImGuiID item = ImGui::GetID(id);
    ImGui::KeepAliveID(item);
    if (!ImGui::ItemAdd(box(rect), item))
        return touch;
    bool held = false;
    bool released =
        ImGui::ButtonBehavior(box(rect), item, &touch.hovered, &held,
                              ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    bool has_moved = io.MouseDragMaxDistanceSqr[0] > dp(4) * dp(4);
    touch.held = held && io.MouseDown[0];
    touch.right_held = held && io.MouseDown[1];
    touch.pressed = touch.held && io.MouseClicked[0];
    touch.dragged = touch.held && has_moved;
    touch.released = released && io.MouseReleased[0];
    touch.clicked = touch.released && !has_moved;
    touch.double_clicked = touch.hovered && io.MouseDoubleClicked[0];
    touch.rested = touch.hovered && has_rested(item, held);
    if (held && !touch.pressed)
        touch.moved = {io.MouseDelta.x, io.MouseDelta.y};
    touch.wheel = touch.hovered ? io.MouseWheel : 0;
    return touch;
}

void wg_gui_keep_wheel()
{
#if IMGUI_VERSION_NUM >= 18900
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
    ImGui::SetItemUsingMouseWheel();
#endif
}

void wg_gui_hand_cursor()
{
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

void wg_gui_edit_start(const char *id, const char *text)
{
    wg_gui &gui = current_gui();
    gui.edit = ImGui::GetID(id);
    gui.edit_age = 0;
    gui.edit_seen = true;
    snprintf(gui.edit_text, sizeof gui.edit_text, "%s", text);
}

bool wg_gui_is_editing(const char *id)
{
    return current_gui().edit == ImGui::GetID(id);
}

bool wg_gui_edit(const char *id, wg_rect rect, const char **entered)
{
    wg_gui &gui = current_gui();
    *entered = nullptr;
    if (!wg_gui_is_editing(id))
        return false;
    gui.edit_seen = true;
    wg_gui_fonts_require(gui, gui.edit_text, strlen(gui.edit_text));
    placed here(rect);
    ImGui::PushID(id);
    ImGui::PushFont(gui.fonts[WG_FONT_MONO]);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        vec(wg_dp(WG_GAP), (rect.height - ImGui::GetFontSize()) / 2));
    ImGui::SetNextItemWidth(static_cast<float>(rect.width));
    if (gui.edit_age == 0)
        ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##text", gui.edit_text, sizeof gui.edit_text,
                     ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::PopID();
    wg_gui_outline(rect, wg_theme.accent, wg_dp(WG_ROUNDING), wg_dp(1));
    if (gui.edit_age < WG_GUI_FOCUS_FRAMES) {
        gui.edit_age++;
        wg_gui_redraw_in(0);
    } else if (!ImGui::IsItemActive()) {
        gui.edit = 0;
        if (!key_pressed(GLFW_KEY_ESCAPE))
            *entered = gui.edit_text;
    }
    return true;
}

bool wg_gui_enter_pressed()
{
    return key_pressed(GLFW_KEY_ENTER);
}

bool wg_gui_colour_picker(const char *id, float rgba[4], bool with_alpha)
{
    wg_rect row = wg_gui_row(0);
    bool changed = false;
    {
        placed here(row);
        ImGui::SetNextItemWidth(static_cast<float>(row.width));
        changed = ImGui::ColorPicker4(
            id, rgba,
            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel |
                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions |
                (with_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
    }
    wg_gui_row(ImGui::GetItemRectSize().y);
    return changed;
}
