# What `cmake --install` and CPack put beside the program and its data.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warpglass)
install(TARGETS warpglass libwarpglass EXPORT warpglass)
install(FILES ${PROJECT_SOURCE_DIR}/include/warpglass.h TYPE INCLUDE)
install(EXPORT warpglass NAMESPACE warpglass:: FILE warpglass-config.cmake
  DESTINATION ${package_folder})
write_basic_package_version_file(warpglass-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warpglass-config-version.cmake
  DESTINATION ${package_folder})

# Like the program, the .pc file finds the rest from its own place, so the prefix may be moved.
file(RELATIVE_PATH includes_from_libraries
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(warpglass.pc.in warpglass.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warpglass.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(page ${CMAKE_CURRENT_BINARY_DIR}/warpglass.1)
add_custom_command(OUTPUT ${page} DEPENDS warpglass warpglass.1.in ManPage.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:warpglass> -DOUTPUT=${page}
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake)
add_custom_target(wg_man_page ALL DEPENDS ${page})
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

include(Icon.cmake)
set(data ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/warpglass.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES warpglass.desktop DESTINATION ${data}/applications)
install(FILES warpglass.xml DESTINATION ${data}/mime/packages)

set(manual ${data}/doc/warpglass)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual} OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${manual}
  PATTERN CMakeLists.txt EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The warpglass authors")
  set(CPACK_PACKAGE_DESCRIPTION "\
Runs a plain .cu file live in a window, with a slider for every argument, and
tells which thread wrote any pixel. With no NVIDIA GPU or no CUDA Toolkit the
same file runs on the CPU. libwarpglass shows the arrays of your own program.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/triggers)
  # Scenes are read by the host's preprocessor, and on the cpu back end built by its compiler.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | clang, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter, fonts-jetbrains-mono, libgl1-mesa-dri")
  include(CPack)
endif()
