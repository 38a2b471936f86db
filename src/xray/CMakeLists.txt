if(WG_HAVE_CUDA)
  wg_layer(xray FOLDERS host ptx ptx/cuda USES wg_engine)
  include(ptx/cuda/probes.cmake)
else()
  wg_layer(xray FOLDERS host ptx ptx/no_cuda USES wg_engine)
endif()

foreach(name records access trace rules canvas)
  wg_embed(wg_xray wg_probe_${name}_text probe/${name}.h)
endforeach()
wg_embed(wg_xray wg_xray_kernels_text kernels.cuh)

include(host/host.cmake OPTIONAL)
