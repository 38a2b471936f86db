# The probes of the cpu back end: the library that a probed scene is linked with, and libdw for
# reading that scene's lines and variables.

pkg_check_modules(dw REQUIRED IMPORTED_TARGET libdw)
target_link_libraries(wg_xray PRIVATE PkgConfig::dw)

set(folder ${PROJECT_BINARY_DIR}/share/warpglass/cpu)
file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/runtime/*.c)
add_library(wg_host_runtime MODULE ${sources})
# It lives in the worker, which no sanitizer can.
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
target_link_libraries(wg_host_runtime PRIVATE wg_options -fno-sanitize=all)
set_target_properties(wg_host_runtime PROPERTIES
  PREFIX "" OUTPUT_NAME probes LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>)
add_dependencies(wg_xray wg_host_runtime)
install(TARGETS wg_host_runtime LIBRARY DESTINATION share/warpglass/cpu)

configure_file(${CMAKE_CURRENT_LIST_DIR}/gaps.ld ${folder}/gaps.ld COPYONLY)
install(FILES ${folder}/gaps.ld DESTINATION share/warpglass/cpu)
