# Libraries that play machines which a test does not have. Each lies in a folder of its own name.
function(wg_mock name file)
  add_library(mock_${name} SHARED ${name}.c)
  target_compile_definitions(mock_${name} PRIVATE _GNU_SOURCE)
  target_include_directories(mock_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${CUDAToolkit_INCLUDE_DIRS})
  set_target_properties(mock_${name} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${file}
    LIBRARY_OUTPUT_DIRECTORY ${name} C_VISIBILITY_PRESET default)
  add_dependencies(wg_test_support mock_${name})
endfunction()

wg_mock(stuck stuck.so)
wg_mock(wayland wayland.so)
if(WG_HAVE_CUDA)
  wg_mock(driver libcuda.so.1)
endif()
