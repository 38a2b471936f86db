# Tests of libwarpglass, and the programs that they run. All link the shared library, as users do.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
find_package(glfw3 3.3 REQUIRED)

add_executable(caller_with_imgui callers/with_imgui.cpp)
target_link_libraries(caller_with_imgui PRIVATE
  warpglass::warpglass wg_options PkgConfig::imgui glfw OpenGL::GL ${CMAKE_DL_LIBS})
# As a program with plug-ins does, which lets its ImGui take the place of any that a library exports.
set_target_properties(caller_with_imgui PROPERTIES ENABLE_EXPORTS ON)

if(WG_HAVE_CUDA)
  add_executable(caller_with_cuda callers/with_cuda.cu)
  target_link_libraries(caller_with_cuda PRIVATE warpglass::warpglass)
endif()

target_link_libraries(test_embed_arrays PRIVATE warpglass::warpglass)
target_link_libraries(test_embed_contexts PRIVATE warpglass::warpglass OpenGL::GLX OpenGL::EGL)
