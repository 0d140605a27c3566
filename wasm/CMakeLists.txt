# The modules that the JS API loads: one for each console; sketch.wasm, which tells the console;
# help.wasm; and two for links, of which the smaller lacks the dictionaries of our own files. They
# export the functions of microcade.h and need no glue code.
set(header "${PROJECT_SOURCE_DIR}/core/include/microcade.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" declarations)
string(REGEX MATCHALL "mc_[a-z_]+\\(" api "${declarations}")
list(TRANSFORM api REPLACE "(.+)\\(" "_\\1")
list(REMOVE_DUPLICATES api)

function(add_module name filter pattern)
  set(exports ${api})
  list(FILTER exports ${filter} REGEX "${pattern}")
  list(JOIN exports "," exports)
  add_executable(${name}_module calloc.c layout.c ${ARGN})
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(${name}_module PRIVATE microcade)
  target_link_options(${name}_module PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
                      -sINITIAL_HEAP=1MB "-sEXPORTED_FUNCTIONS=_malloc,_free,${exports}")
  add_dependencies(modules ${name}_module)
endfunction()

# Or the compiler would see a calloc in it, and make it call itself.
set_source_files_properties(calloc.c PROPERTIES COMPILE_OPTIONS -fno-builtin)

add_custom_target(modules)
add_module(sketch INCLUDE "_mc_sketch_")
add_module(link INCLUDE "_mc_(sketch|link)_" "${PROJECT_SOURCE_DIR}/core/sketch/link_dictionaries.c")
target_compile_definitions(link_module PRIVATE NO_FILE_DICTIONARIES)
add_module(whole_link INCLUDE "_mc_(sketch|link)_")
add_module(help INCLUDE "_mc_help")
foreach(console ps2 n64 md)
  # A table with one row, so that the linker drops the other consoles.
  add_module(${console} EXCLUDE "_mc_(link_|help)" "${PROJECT_SOURCE_DIR}/core/sketch/consoles.c")
  string(TOUPPER ${console} upper)
  target_compile_definitions(${console}_module PRIVATE ONE_CONSOLE CONSOLE_${upper})
endforeach()
