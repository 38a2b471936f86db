find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)

if(WG_HAVE_CUDA)
  set(caller cuda)
else()
  set(caller no_cuda)
endif()
wg_layer(embed FOLDERS ${caller} USES wg_media wg_widgets OpenGL::GLX OpenGL::EGL)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(libwarpglass SHARED $<TARGET_OBJECTS:wg_embed>)
add_library(warpglass::warpglass ALIAS libwarpglass)
target_link_libraries(libwarpglass PRIVATE wg_embed)
target_include_directories(libwarpglass INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(libwarpglass PRIVATE LINKER:--version-script=${exports},--as-needed)
if(NOT WG_SANITIZE)
  target_link_options(libwarpglass PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(libwarpglass PROPERTIES OUTPUT_NAME warpglass EXPORT_NAME warpglass
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
