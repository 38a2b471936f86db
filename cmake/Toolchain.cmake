# Language levels, warnings, sanitizers and the optional CUDA Toolkit.

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions guard our own bugs, so they stay on.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE -O2)

set(OpenGL_GL_PREFERENCE GLVND)
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

set(WG_HAVE_CUDA OFF)
if(WG_CUDA)
  find_package(CUDAToolkit 12 QUIET)
  if(CUDAToolkit_FOUND)
    set(WG_HAVE_CUDA ON)
  endif()
endif()
message(STATUS "warpglass: cuda back end ${WG_HAVE_CUDA}")

add_library(wg_options INTERFACE)
target_include_directories(wg_options INTERFACE
  ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(wg_options INTERFACE _GNU_SOURCE)
target_compile_options(wg_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  $<$<CONFIG:>:-O2> # within a project that names no build type
  $<$<BOOL:${WG_WERROR}>:-Werror>)
if(WG_SANITIZE)
  target_compile_options(wg_options INTERFACE
    -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(wg_options INTERFACE -fsanitize=address,undefined)
endif()
if(WG_FUZZ)
  target_compile_options(wg_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# Only the examples and tests are built from .cu files.
if(WG_HAVE_CUDA AND (WG_EXAMPLES OR WG_TESTS))
  if(NOT CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
  endif()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real)
  endif()
  set(CMAKE_CUDA_STANDARD 17)
  enable_language(CUDA)
endif()
