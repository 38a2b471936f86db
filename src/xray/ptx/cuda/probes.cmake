# The probes as PTX, to be pasted into a scene's. -rdc keeps functions that nothing calls yet.
set(ptx ${CMAKE_CURRENT_BINARY_DIR}/probes.ptx)
add_custom_command(OUTPUT ${ptx} DEPENDS ptx/cuda/probes.cu DEPFILE ${ptx}.d VERBATIM
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -ptx -rdc=true -std=c++17 -arch=compute_75
          -I${PROJECT_SOURCE_DIR}/src -MMD -MF ${ptx}.d
          ${CMAKE_CURRENT_SOURCE_DIR}/ptx/cuda/probes.cu -o ${ptx})
wg_embed(wg_xray wg_ptx_library ${ptx})
