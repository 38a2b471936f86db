# The cpu back end: its part of wg_compile, the worker program and the headers that scenes see.

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
target_sources(wg_compile PRIVATE ${sources})
wg_data(${CMAKE_CURRENT_LIST_DIR}/include cpu/include)

# The toolkit's headers include these, and include/wg_cuda.h has already given what they hold.
set(empty ${PROJECT_BINARY_DIR}/share/warpglass/cpu/empty)
foreach(header assert.h cassert cfloat climits cmath cstddef cstdint cstdio cstdlib cstring
    cuda_runtime.h float.h limits.h math.h memory.h stddef.h stdint.h stdio.h stdlib.h string.h
    type_traits utility)
  file(CONFIGURE OUTPUT ${empty}/${header} CONTENT "")
endforeach()
install(DIRECTORY ${empty} DESTINATION share/warpglass/cpu)

find_library(WG_BOOST_CONTEXT NAMES libboost_context.a boost_context REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/worker/*.c)
add_executable(wg_worker ${sources})
target_link_libraries(wg_worker PRIVATE
  wg_options ${WG_BOOST_CONTEXT} Threads::Threads ${CMAKE_DL_LIBS})
# Scenes call the maths library, and find it loaded.
target_link_libraries(wg_worker PRIVATE -Wl,--no-as-needed m)
# The worker catches its own faults and switches stacks, and a sanitizer would fight it for both.
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
target_link_libraries(wg_worker PRIVATE -fno-sanitize=all)
set_target_properties(wg_worker PROPERTIES
  OUTPUT_NAME warpglass-worker ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/share/warpglass/cpu>)
add_dependencies(wg_compile wg_worker)
install(TARGETS wg_worker RUNTIME DESTINATION share/warpglass/cpu)
