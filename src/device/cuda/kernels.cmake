# Our own kernels: machine code for each generation that this nvcc knows, and PTX for later ones.
execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE listed)
string(REGEX MATCHALL "[0-9]+" architectures "${listed}")
list(SORT architectures COMPARE NATURAL)
list(POP_FRONT architectures oldest)
list(FILTER architectures INCLUDE REGEX "0$")
list(PREPEND architectures ${oldest})
list(TRANSFORM architectures PREPEND sm_)
list(JOIN architectures , codes)

# Without fused multiply-adds the kernels round as the cpu back end does.
set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/kernels.fatbin)
add_custom_command(OUTPUT ${fatbin} DEPENDS cuda/kernels.cu DEPFILE ${fatbin}.d VERBATIM
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -fatbin -std=c++17 -fmad=false -Xfatbin -compress-all
          -Wno-deprecated-gpu-targets -arch=compute_${oldest} -code=${codes},compute_${oldest}
          -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include -MMD -MF ${fatbin}.d
          ${CMAKE_CURRENT_SOURCE_DIR}/cuda/kernels.cu -o ${fatbin})
wg_embed(wg_device wg_cuda_kernels ${fatbin})
target_compile_definitions(wg_device PRIVATE WG_OLDEST_ARCHITECTURE=${oldest})
