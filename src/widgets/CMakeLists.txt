pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
wg_layer(widgets USES wg_base wg_param wg_device wg_present)
target_link_libraries(wg_widgets PRIVATE PkgConfig::imgui PkgConfig::fontconfig)
