# Each .cu file here is a whole program for nvcc. It links only those libraries that it calls.
find_package(OpenGL REQUIRED)
find_package(GLEW REQUIRED)
find_package(glfw3 3.3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_options(example_${name} PRIVATE LINKER:--as-needed)
  target_link_libraries(example_${name} PRIVATE warpglass::warpglass glfw GLEW::GLEW OpenGL::GL)
endforeach()
