if(WG_HAVE_CUDA)
  wg_layer(compile FOLDERS cuda USES wg_device)
  wg_embed(wg_compile wg_cuda_printf_text cuda/printf.cuh)
  wg_embed(wg_compile wg_cuda_assert_text cuda/assert.cuh)
  set_source_files_properties(cuda/toolkit.c PROPERTIES
    COMPILE_DEFINITIONS WG_BUILD_TOOLKIT="${CUDAToolkit_LIBRARY_DIR}")
else()
  wg_layer(compile FOLDERS no_cuda USES wg_device)
endif()

include(cpu/cpu.cmake OPTIONAL)
