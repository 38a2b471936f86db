wg_layer(device FOLDERS cpu no_cuda USES wg_base)
if(WG_HAVE_CUDA)
  target_link_libraries(wg_device PUBLIC CUDA::cudart_static)
endif()
