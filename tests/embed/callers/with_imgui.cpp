// A C++ program with a GLFW window and a Dear ImGui of its own, which also opens a viewer. It
// prints each frame's number and its slider's value, and fails if the viewer disturbs it.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <cstdio>
#include <imgui.h>
#include <vector>
#include <warpglass.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace
{

constexpr int SIDE = 40;

bool draws_as_before(GLFWwindow *window, ImGuiContext *context)
{
    if (glfwGetCurrentContext() != window || ImGui::GetCurrentContext() != context)
        return false;
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {8, 8}, IM_COL32(9, 0, 0, 255));
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    unsigned char ours[4] = {}, cleared[4] = {};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, cleared);
    glReadPixels(0, 63, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, ours);
    return ours[0] == 9 && cleared[1] == 255 && glGetError() == GL_NO_ERROR;
}

// The viewer is used in the middle of the caller's own ImGui frame.
bool run(GLFWwindow *window, ImGuiContext *context)
{
    int level = 100;
    wg_viewer *viewer = wg_viewer_open("The viewer", 480, 400);
    wg_viewer_slider_int(viewer, "level", &level, 0, 250);
    wg_viewer_pause(viewer);
    bool fine = true, open = true;
    for (int frame = 0; fine && open; frame++) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui::NewFrame();
        std::vector<unsigned char> grey(size_t{SIDE} * SIDE, static_cast<unsigned char>(level));
        fprintf(stderr, "frame %d: level %d.\n", frame, level);
        wg_viewer_show(viewer, "grey", wg_array_of(grey.data(), WG_UINT8, SIDE, SIDE), nullptr);
        open = wg_viewer_frame(viewer);
        fine = draws_as_before(window, context) && !wg_viewer_error(viewer);
    }
    wg_viewer_close(viewer);
    ImGui::NewFrame();
    return fine && draws_as_before(window, context);
}

} // namespace

int main()
{
    glfwSetErrorCallback([](int, const char *text) { fprintf(stderr, "GLFW: %s\n", text); });
    GLFWwindow *window =
        glfwInit() ? glfwCreateWindow(64, 64, "Its own", nullptr, nullptr) : nullptr;
    if (!window)
        return 1;
    glfwSetWindowPos(window, 1000, 0);
    glfwMakeContextCurrent(window);
    glClearColor(0, 1, 0, 1);
    ImGuiContext *context = ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {64, 64};
    ImGui_ImplOpenGL3_Init();
    bool fine = run(window, context);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context);
#ifdef __SANITIZE_ADDRESS__
    // Not at exit: glfwTerminate unloads the GL driver, and what its globals hold then looks lost.
    __lsan_do_leak_check();
#endif
    glfwTerminate();
    return fine ? 0 : 1;
}
