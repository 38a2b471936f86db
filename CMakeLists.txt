cmake_minimum_required(VERSION 3.22)
project(warpglass VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "See what a CUDA kernel does")

option(WG_CUDA "Build the cuda back end where the CUDA Toolkit is found" ON)
option(WG_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WG_EXAMPLES "Build the examples where the CUDA Toolkit is found" ${WG_TESTS})
option(WG_WERROR "Treat warnings as errors" OFF)
option(WG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WG_FUZZ "Build the libFuzzer targets (clang, with WG_SANITIZE)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)

# Each folder may use only those before it. scripts/check-layers reads this list.
set(WG_LAYERS base media param device present widgets embed scene compile engine xray app ui cli)
foreach(layer IN LISTS WG_LAYERS)
  add_subdirectory(src/${layer})
endforeach()

wg_data(kernels kernels)
wg_data(assets assets)
add_subdirectory(packaging)

if(WG_EXAMPLES AND WG_HAVE_CUDA)
  add_subdirectory(examples)
endif()
if(WG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
