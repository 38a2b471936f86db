wg_layer(compile FOLDERS no_cuda USES wg_device)

include(cpu/cpu.cmake OPTIONAL)
