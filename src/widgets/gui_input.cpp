// GLFW's events, queued and handed to ImGui. Its own GLFW back end samples the mouse once a frame
// and serves a single window, so a quick click on a slow frame would land in the wrong place.
#include <GLFW/glfw3.h>
#include <algorithm>
#include <cctype>
#include <cstring>

#include "widgets/gui_state.h"

namespace
{

// All that editing a line of text needs.
constexpr std::pair<int, ImGuiKey> edit_keys[] = {
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Z, ImGuiKey_Z},
};

#if IMGUI_VERSION_NUM >= 18700
void prepare_keys(ImGuiIO &io)
{
    io.ConfigInputTrickleEventQueue = false; // wg_gui_input_feed does that
}

void send_position(ImGuiIO &io, ImVec2 position)
{
    io.AddMousePosEvent(position.x, position.y);
}

void send_button(ImGuiIO &io, int button, bool down)
{
    io.AddMouseButtonEvent(button, down);
}

void send_wheel(ImGuiIO &io, float notches)
{
    io.AddMouseWheelEvent(0, notches);
}

void send_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    io.AddKeyEvent(key, down);
}

void send_mods(ImGuiIO &io, bool control, bool shift)
{
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
#else
    io.AddKeyEvent(ImGuiKey_ModCtrl, control);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
#endif
}
#else
void prepare_keys(ImGuiIO &io)
{
    for (const auto &[code, key] : edit_keys)
        io.KeyMap[key] = code;
}

void send_position(ImGuiIO &io, ImVec2 position)
{
    io.MousePos = position;
}

void send_button(ImGuiIO &io, int button, bool down)
{
    io.MouseDown[button] = down;
}

void send_wheel(ImGuiIO &io, float notches)
{
    io.MouseWheel += notches;
}

void send_key(ImGuiIO &io, ImGuiKey key, bool down)
{
    io.KeysDown[io.KeyMap[key]] = down;
}

void send_mods(ImGuiIO &io, bool control, bool shift)
{
    io.KeyCtrl = control;
    io.KeyShift = shift;
}
#endif

wg_gui &gui_of(GLFWwindow *window)
{
    return *static_cast<wg_gui *>(glfwGetWindowUserPointer(window));
}

void post(GLFWwindow *window, const wg_gui_event &event)
{
    auto &queue = gui_of(window).queue;
    if (event.kind == wg_gui_event::MOVE && !queue.empty() && queue.back().kind == event.kind)
        queue.pop_back();
    queue.push_back(event);
}

void on_move(GLFWwindow *window, double x, double y)
{
    // Screen coordinates are not pixels on a scaled Wayland output.
    int width = 0, pixels = 0;
    glfwGetWindowSize(window, &width, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    double ratio = width > 0 ? static_cast<double>(pixels) / width : 1;
    post(window, {wg_gui_event::MOVE, 0, 0, false, vec(x * ratio, y * ratio), {}});
}

void on_enter(GLFWwindow *window, int entered)
{
    double x = 0, y = 0;
    glfwGetCursorPos(window, &x, &y);
    bool dragging = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                    glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS;
    if (entered)
        on_move(window, x, y);
    else if (!dragging)
        post(window, {wg_gui_event::MOVE, 0, 0, false, {-FLT_MAX, -FLT_MAX}, {}});
}

void on_button(GLFWwindow *window, int button, int action, int mods)
{
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        post(window, {wg_gui_event::BUTTON, button, mods, action == GLFW_PRESS, {}, {}});
}

void on_wheel(GLFWwindow *window, double x, double y)
{
    post(window, {wg_gui_event::WHEEL, 0, 0, false, vec(x, y), {}});
}

// GLFW names keys by their place on a US keyboard, but people press the one with the label.
int labelled_key(int key, int scancode)
{
    if (key == GLFW_KEY_KP_ENTER)
        return GLFW_KEY_ENTER;
    const char *name = glfwGetKeyName(key, scancode);
    return name && strlen(name) == 1 ? toupper(name[0]) : key;
}

void on_key(GLFWwindow *window, int key, int scancode, int action, int mods)
{
    // On X11 a modifier's own event carries the state from before it.
    int own = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT       ? GLFW_MOD_SHIFT
              : key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
              : key == GLFW_KEY_LEFT_ALT || key == GLFW_KEY_RIGHT_ALT         ? GLFW_MOD_ALT
                                                                              : 0;
    bool down = action != GLFW_RELEASE;
    mods = down ? mods | own : mods & ~own;
    post(window, {wg_gui_event::KEY, labelled_key(key, scancode), mods, down, {}, {}});
}

void on_character(GLFWwindow *window, unsigned character)
{
    post(window, {wg_gui_event::CHARACTER, static_cast<int>(character), 0, true, {}, {}});
}

void on_drop(GLFWwindow *window, int count, const char **paths)
{
    for (int i = 0; i < count; i++)
        post(window, {wg_gui_event::DROP, 0, 0, false, {}, paths[i]});
}

void on_damage(GLFWwindow *window)
{
    gui_of(window).settling = 2;
}

// True for an event that must have a frame to itself, lest the next one undo or move it.
bool deliver(wg_gui &gui, const wg_gui_event &event)
{
    ImGuiIO &io = ImGui::GetIO();
    if (event.kind == wg_gui_event::BUTTON || event.kind == wg_gui_event::KEY) {
        gui.mods = event.mods;
        send_mods(io, gui.mods & GLFW_MOD_CONTROL, gui.mods & GLFW_MOD_SHIFT);
    }
    switch (event.kind) {
    case wg_gui_event::MOVE:
        send_position(io, event.position);
        // An area is hovered only from the frame after the mouse came to it.
        return !gui.queue.empty() && gui.queue.front().kind != wg_gui_event::KEY;
    case wg_gui_event::BUTTON:
        send_button(io, event.code, event.down);
        return true;
    case wg_gui_event::WHEEL:
        send_wheel(io, event.position.y);
        return !gui.queue.empty() && gui.queue.front().kind != wg_gui_event::WHEEL;
    case wg_gui_event::CHARACTER:
        io.AddInputCharacter(static_cast<unsigned>(event.code));
        return true;
    case wg_gui_event::KEY:
        for (const auto &[code, key] : edit_keys)
            if (code == event.code) {
                send_key(io, key, event.down);
                return true;
            }
        return event.down && !gui.queue.empty() &&
               gui.queue.front().kind != wg_gui_event::CHARACTER;
    case wg_gui_event::DROP:
        break;
    }
    return true;
}

template <typename Test> const wg_gui_event *find_event(Test test)
{
    const auto &events = current_gui().events;
    auto found = std::find_if(events.begin(), events.end(), test);
    return found == events.end() ? nullptr : &*found;
}

void set_callbacks(GLFWwindow *window, bool on)
{
    glfwSetCursorPosCallback(window, on ? on_move : nullptr);
    glfwSetCursorEnterCallback(window, on ? on_enter : nullptr);
    glfwSetMouseButtonCallback(window, on ? on_button : nullptr);
    glfwSetScrollCallback(window, on ? on_wheel : nullptr);
    glfwSetKeyCallback(window, on ? on_key : nullptr);
    glfwSetCharCallback(window, on ? on_character : nullptr);
    glfwSetDropCallback(window, on ? on_drop : nullptr);
    glfwSetWindowRefreshCallback(window, on ? on_damage : nullptr);
    auto on_resize = +[](GLFWwindow *resized, int, int) { on_damage(resized); };
    glfwSetFramebufferSizeCallback(window, on ? on_resize : nullptr);
    auto on_rescale = +[](GLFWwindow *moved, float, float) { on_damage(moved); };
    glfwSetWindowContentScaleCallback(window, on ? on_rescale : nullptr);
}

void attach_clipboard()
{
    auto get = [](auto) { return glfwGetClipboardString(nullptr); };
    auto set = [](auto, const char *text) { glfwSetClipboardString(nullptr, text); };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

} // namespace

void wg_gui_input_attach(wg_gui &gui)
{
    glfwSetWindowUserPointer(gui.window, &gui);
    set_callbacks(gui.window, true);
    prepare_keys(ImGui::GetIO());
    attach_clipboard();
    gui.hand = glfwCreateStandardCursor(GLFW_HAND_CURSOR);
    gui.beam = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
}

void wg_gui_input_detach(wg_gui &gui)
{
    set_callbacks(gui.window, false);
    glfwSetWindowUserPointer(gui.window, nullptr);
    glfwDestroyCursor(gui.hand);
    glfwDestroyCursor(gui.beam);
}

void wg_gui_input_feed(wg_gui &gui)
{
    gui.events.clear();
    // A field takes the keyboard a few frames after it is clicked; what is typed meanwhile waits.
    if (gui.edit != 0 && gui.edit_age < WG_GUI_FOCUS_FRAMES)
        return;
    while (!gui.queue.empty()) {
        gui.events.push_back(gui.queue.front());
        gui.queue.pop_front();
        gui.settling = 2;
        if (deliver(gui, gui.events.back()))
            break;
    }
}

void wg_gui_input_show_cursor(const wg_gui &gui)
{
    ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
    glfwSetCursor(gui.window, cursor == ImGuiMouseCursor_Hand        ? gui.hand
                              : cursor == ImGuiMouseCursor_TextInput ? gui.beam
                                                                     : nullptr);
}

bool wg_gui_key(int key, int mods)
{
    return !current_gui().keys_taken && find_event([=](const wg_gui_event &event) {
        return event.kind == wg_gui_event::KEY && event.down && event.code == key &&
               event.mods == mods;
    });
}

bool wg_gui_typed(unsigned character)
{
    return !current_gui().keys_taken && find_event([=](const wg_gui_event &event) {
        return event.kind == wg_gui_event::CHARACTER && event.code == static_cast<int>(character);
    });
}

int wg_gui_mods()
{
    return current_gui().mods;
}

const char *wg_gui_dropped()
{
    const wg_gui_event *drop =
        find_event([](const wg_gui_event &event) { return event.kind == wg_gui_event::DROP; });
    return drop ? drop->path.c_str() : nullptr;
}

void wg_gui_copy(const char *text)
{
    ImGui::SetClipboardText(text);
}
