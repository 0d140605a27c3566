file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/core/(sdk|sketch/dictionaries)/")

# Chips and the C virtual machine are built for speed, and the rest for a small download.
if(EMSCRIPTEN)
  file(GLOB_RECURSE compact_sources lang/*.c sketch/*.c machine/*.c debug/*.c help/*.c)
  list(FILTER compact_sources EXCLUDE REGEX "/core/(lang/c/vm/(interpreter|access|precise)|sketch/texels)")
  set_source_files_properties(${compact_sources} PROPERTIES COMPILE_OPTIONS -Os)
  # The GS is vectorised by hand. Clang's own attempts on its scalar parts are slower under V8.
  file(GLOB gs_sources ps2/gs/*.c ps2/gif/*.c)
  set_source_files_properties(${gs_sources} PROPERTIES COMPILE_OPTIONS
                              "-fno-vectorize;-fno-slp-vectorize")
endif()

# Adds a C file that holds a folder's files as the list of SdkFile called `name`.
function(embed name folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  set(code "#include \"sketch/consoles.h\"\n")
  set(rows "")
  foreach(file IN LISTS files)
    string(MAKE_C_IDENTIFIER "file_${file}" array)
    string(APPEND code "static const uint8_t ${array}[] = {\n#embed \"${folder}/${file}\" suffix(,)\n0};\n")
    string(APPEND rows "    {\"${file}\", ${array}, sizeof ${array} - 1},\n")
  endforeach()
  file(GENERATE OUTPUT ${name}.c CONTENT "${code}const SdkFile ${name}[] = {\n${rows}    {},\n};\n")
  list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  return(PROPAGATE sources)
endfunction()

foreach(part common c ps2 n64 md)
  embed(sdk_${part} sdk/${part})
endforeach()
embed(console_dictionaries sketch/dictionaries/consoles)
embed(file_dictionaries sketch/dictionaries/files)

add_library(microcade STATIC ${sources})
target_include_directories(microcade PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                           "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" $<INSTALL_INTERFACE:include>)
# An installed core takes the zlib of whoever uses it.
target_link_libraries(microcade PUBLIC $<BUILD_INTERFACE:ZLIB::ZLIB>)
if(UNIX AND NOT EMSCRIPTEN)
  # For sqrt, floor and the like, whose results IEEE 754 fixes.
  target_link_libraries(microcade PUBLIC m)
endif()

if(NOT EMSCRIPTEN)
  set(package_folder lib/cmake/microcade)
  install(TARGETS microcade EXPORT microcade)
  install(FILES include/microcade.h TYPE INCLUDE)
  install(EXPORT microcade NAMESPACE microcade:: FILE microcade-targets.cmake DESTINATION ${package_folder})
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/microcade-config.cmake" DESTINATION ${package_folder})
endif()
