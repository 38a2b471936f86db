# bench_kernels times the gallery's tuned kernels beside NPP. It needs a GPU and is run by hand.
if(NOT TARGET CUDA::nppig OR NOT TARGET CUDA::nppif)
  return()
endif()

add_executable(bench_kernels EXCLUDE_FROM_ALL main.cu bench.cu warp.cu blur.cu mandelbrot.cu)
set_target_properties(bench_kernels PROPERTIES CUDA_STANDARD 17
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(bench_kernels PRIVATE
  ${PROJECT_SOURCE_DIR}/kernels ${PROJECT_SOURCE_DIR}/kernels/include)
target_link_libraries(bench_kernels PRIVATE CUDA::nppig CUDA::nppif)
