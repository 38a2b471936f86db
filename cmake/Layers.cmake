# wg_layer(NAME [FOLDERS sub...] [USES target...])
# The static library wg_NAME, from the sources of the calling folder and the named subfolders.
function(wg_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  set(patterns *.c *.cpp)
  foreach(folder IN LISTS arg_FOLDERS)
    list(APPEND patterns ${folder}/*.c ${folder}/*.cpp)
  endforeach()
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(wg_${name} STATIC ${sources})
  target_link_libraries(wg_${name} PUBLIC wg_options ${arg_USES})
endfunction()

# wg_data(FOLDER NAME)
# Makes FOLDER what wg_data_path("NAME") finds, both in the build tree and once installed.
function(wg_data folder name)
  get_filename_component(folder ${folder} ABSOLUTE)
  get_filename_component(parent ${PROJECT_BINARY_DIR}/share/warpglass/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/warpglass/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION share/warpglass/${name})
endfunction()

# wg_embed(TARGET SYMBOL FILE)
# Adds FILE to TARGET as `const char SYMBOL[]`, NUL-terminated, and `const size_t SYMBOL_size`.
function(wg_embed target symbol file)
  get_filename_component(file ${file} ABSOLUTE)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${output} DEPENDS ${file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DINPUT=${file} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(${target} PRIVATE ${output})
endfunction()
