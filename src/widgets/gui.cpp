// The context and its frames.
#include <GL/glew.h>
#include <GLFW/glfw3.h>
#include <algorithm>
#include <cmath>

#include "widgets/gui_state.h"

#include <backends/imgui_impl_opengl3.h>

extern "C" {
#include "base/clock.h"
}

namespace
{

// The caller may have an ImGui of its own, or another window of ours.
void enter(wg_gui &gui)
{
    gui.callers_context = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(gui.context);
}

void leave(const wg_gui &gui)
{
    ImGui::SetCurrentContext(gui.callers_context);
}

// Only what ImGui itself draws: scroll bars, popups, text being edited and the colour picker.
void apply_theme()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = style.ItemSpacing = {0, 0};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.PopupBorderSize = 1;
    style.PopupRounding = style.FrameRounding = style.ScrollbarRounding = dp(WG_ROUNDING);
    style.ScrollbarSize = dp(10);
    style.ItemInnerSpacing = {dp(WG_GAP), dp(WG_GAP)};
    style.DisplaySafeAreaPadding = {dp(WG_GAP), dp(WG_GAP)};
    style.MouseCursorScale = dp(1);
    const std::pair<ImGuiCol, wg_rgba> colours[] = {
        {ImGuiCol_Text, wg_theme.text},
        {ImGuiCol_PopupBg, wg_theme.card},
        {ImGuiCol_Border, wg_theme.hover},
        {ImGuiCol_FrameBg, wg_theme.stage},
        {ImGuiCol_TextSelectedBg, wg_faded(wg_theme.accent, 0.35)},
        {ImGuiCol_ScrollbarBg, {}},
        {ImGuiCol_ScrollbarGrab, wg_faded(wg_theme.faint, 0.55)},
        {ImGuiCol_ScrollbarGrabHovered, wg_theme.faint},
        {ImGuiCol_ScrollbarGrabActive, wg_theme.muted},
    };
    for (const auto &[slot, colour] : colours)
        style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(packed(colour));
}

void follow_scale(wg_gui &gui)
{
    float monitor = 1;
    glfwGetWindowContentScale(gui.window, &monitor, nullptr);
    gui.pixel_scale = gui.scale * std::clamp(monitor, 1.0F, 4.0F);
    if (gui.pixel_scale == gui.font_scale && !gui.lacks_glyphs)
        return;
    apply_theme();
    bool has_texture = gui.font_scale > 0; // the back end makes the first one itself
    wg_gui_fonts_build(gui);
    // Only the texture: ImGui 1.86 draws nothing once its vertex buffers have been made anew.
    if (has_texture) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}

bool is_due(const wg_gui &gui)
{
    return gui.settling > 0 || !gui.queue.empty() || wg_now() >= gui.due;
}

} // namespace

wg_gui *wg_gui_create(GLFWwindow *window)
{
    auto *gui = new wg_gui{};
    gui->window = window;
    gui->last_time = wg_now();
    gui->settling = 2;
    gui->callers_context = ImGui::GetCurrentContext();
    gui->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(gui->context);
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep the loop awake
    ImGui_ImplOpenGL3_Init("#version 330 core");
    wg_gui_input_attach(*gui);
    leave(*gui);
    return gui;
}

void wg_gui_destroy(wg_gui *gui)
{
    if (!gui)
        return;
    enter(*gui);
    wg_gui_input_detach(*gui);
    glDeleteTextures(static_cast<GLsizei>(gui->pictures.size()), gui->pictures.data());
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(gui->context);
    leave(*gui);
    delete gui;
}

void wg_gui_set_scale(wg_gui *gui, double scale)
{
    gui->scale = std::clamp(scale, 0.5, 4.0);
    gui->settling = 2;
}

double wg_gui_scale(const wg_gui *gui)
{
    return gui->scale;
}

bool wg_gui_wait(wg_gui *gui, double seconds)
{
    seconds = is_due(*gui) ? 0 : std::min({seconds, gui->due - wg_now(), 3600.0});
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    return is_due(*gui);
}

wg_rect wg_gui_begin(wg_gui *gui)
{
    enter(*gui);
    int width = 0, height = 0;
    glfwGetFramebufferSize(gui->window, &width, &height);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = vec(width, height);
    double now = wg_now();
    io.DeltaTime = static_cast<float>(std::max(now - gui->last_time, 1e-5));
    gui->last_time = now;
    gui->due = HUGE_VAL;
    gui->settling = std::max(gui->settling - 1, 0);
    gui->edit_seen = false;

    follow_scale(*gui);
    wg_gui_input_feed(*gui);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    gui->keys_taken = gui->edit != 0 || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("window", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBringToFrontOnFocus);
    gui->regions.assign(1, wg_gui_region{});
    return {0, 0, static_cast<double>(width), static_cast<double>(height)};
}

bool wg_gui_end(wg_gui *gui)
{
    if (!gui->edit_seen)
        gui->edit = 0;
    if (!ImGui::IsAnyItemHovered())
        gui->resting_on = 0;
    ImGui::End();
    wg_gui_input_show_cursor(*gui);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    gui->calls.clear();
    if (gui->lacks_glyphs)
        gui->settling = std::max(gui->settling, 1);
    leave(*gui);
    return !gui->lacks_glyphs;
}

void wg_gui_redraw_in(double seconds)
{
    wg_gui &gui = current_gui();
    gui.due = std::min(gui.due, wg_now() + seconds);
}

double wg_dp(double size)
{
    return std::ceil(size * current_gui().pixel_scale - 0.25);
}
