# Writes the man page to OUTPUT. Its commands and flags are what PROGRAM's --help lists.
cmake_minimum_required(VERSION 3.22)

# The help of a command, as roff text in which no character is special to a CMake list.
function(read_help command result)
  execute_process(COMMAND ${PROGRAM} ${command} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE ";" "\\N'59'" help "${help}")
  set(${result} "${help}" PARENT_SCOPE)
endfunction()

# The flags under a heading. What follows a flag is its value if that starts with a capital.
function(list_flags help heading result)
  string(REGEX MATCH "\n${heading}[^\n]*((\n  [^\n]*)+)" section "${help}")
  set(flags "")
  if(section)
    set(flags "${CMAKE_MATCH_1}")
  endif()
  string(REGEX REPLACE "\n  ([^ ]+)( [A-Z][^ ]*| ) +" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n\\\\&"
    flags "${flags}")
  string(STRIP "${flags}" flags)
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

read_help("" overview)
list_flags("${overview}" "Shared flags" SHARED_FLAGS)
list_flags("${overview}" "Window flags" WINDOW_FLAGS)

set(COMMANDS "")
string(REGEX MATCHALL "\n  warpglass [^\n]*" rows "${overview}")
foreach(row IN LISTS rows)
  # The help of a row starts at the first word in small letters after the command's name.
  string(REGEX MATCH "warpglass ([a-z]*)(( *[^ a-z][^ ]*)*) +(.*)" matched "${row}")
  set(command "${CMAKE_MATCH_1}")
  string(APPEND COMMANDS
    ".TP\n\\fBwarpglass ${command}\\fR${CMAKE_MATCH_2}\n${CMAKE_MATCH_4}\n")
  set(flags "${WINDOW_FLAGS}")
  if(command)
    read_help(${command} help)
    list_flags("${help}" "Its flags" flags)
  endif()
  if(flags)
    string(APPEND COMMANDS ".RS\n${flags}\n.RE\n")
  endif()
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/warpglass.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
