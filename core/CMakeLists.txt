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
macro(embed name folder)
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_folder.cmake")
  file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS "${folder}/*")
  # The list is a dependency too, so that removing a file rebuilds.
  file(CONFIGURE OUTPUT "${embedded}.list" CONTENT "${embedded_files}")
  add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DOUTPUT=${embedded}"
            "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder}" -P "${script}"
    DEPENDS ${embedded_files} "${embedded}.list" "${script}"
    VERBATIM)
  list(APPEND sources "${embedded}")
endmacro()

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
