# A user's project, for scripts/check-packages. It fetches warpglass where WARPGLASS_URL is given.
cmake_minimum_required(VERSION 3.22)
project(user C)

if(WARPGLASS_URL)
  include(FetchContent)
  FetchContent_Declare(warpglass GIT_REPOSITORY ${WARPGLASS_URL} GIT_TAG main)
  FetchContent_MakeAvailable(warpglass)
else()
  find_package(warpglass 0.1 REQUIRED)
endif()

add_executable(show show.c)
target_link_libraries(show PRIVATE warpglass::warpglass)
add_custom_target(version ALL COMMAND warpglass::program --version)

include(GNUInstallDirs)
set_target_properties(show PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
install(TARGETS show)
