pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
find_package(X11 REQUIRED)

# Every layer of the program, for tests that call into it.
add_library(wg_everything INTERFACE)
foreach(layer IN LISTS WG_LAYERS)
  if(NOT layer MATCHES "embed|cli")
    target_link_libraries(wg_everything INTERFACE wg_${layer})
  endif()
endforeach()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(wg_test_support STATIC ${support})
target_include_directories(wg_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wg_test_support PUBLIC wg_everything PkgConfig::cmocka PkgConfig::cjson
  PRIVATE X11::X11)
target_compile_definitions(wg_test_support PRIVATE
  WG_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" WG_BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# Older sanitizers misjudge the size of a loaded library's thread-local block when it happens to lie
# 16 bytes into a page, and the leak check then crashes. So they are not told of those blocks.
set(leak_options intercept_tls_get_addr=0:print_suppressions=0)
string(APPEND leak_options ":suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp'")

# wg_tests(FOLDER BACKEND...)
# Each FOLDER/NAME.c is a program, and the test FOLDER.NAME.BACKEND for each back end.
function(wg_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(stem ${source} NAME_WE)
    set(target test_${folder}_${stem})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE wg_test_support)
    foreach(backend IN LISTS ARGN)
      string(REPLACE ".none" "" name ${folder}.${stem}.${backend})
      add_test(NAME ${name} COMMAND ${target})
      set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
        LABELS "${folder};${backend}" ENVIRONMENT WG_TEST_BACKEND=${backend})
      if(WG_SANITIZE)
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "LSAN_OPTIONS=${leak_options}")
      endif()
    endforeach()
  endforeach()
endfunction()

wg_tests(unit none)
wg_tests(backend cpu cuda)
wg_tests(scenes cpu cuda)
wg_tests(window cpu cuda)
wg_tests(embed cpu cuda)
# These lose or hold the GPU on purpose.
set_tests_properties(backend.lost.cuda scenes.faults.cuda window.faults.cuda window.recovery.cuda
  window.text.cuda PROPERTIES RUN_SERIAL ON)

if(WG_FUZZ)
  file(GLOB targets CONFIGURE_DEPENDS fuzz/*.c)
  foreach(source IN LISTS targets)
    get_filename_component(stem ${source} NAME_WE)
    add_executable(fuzz_${stem} ${source})
    target_include_directories(fuzz_${stem} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(fuzz_${stem} PRIVATE wg_xray wg_media wg_scene wg_param wg_device)
    target_link_options(fuzz_${stem} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

add_subdirectory(bench)
add_subdirectory(embed)
add_subdirectory(mocks)
