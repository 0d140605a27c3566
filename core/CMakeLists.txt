file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/core/sdk/")

# Chips and the C virtual machine are built for speed, and the rest for a small download.
if(EMSCRIPTEN)
  file(GLOB_RECURSE compact_sources lang/*.c sketch/*.c machine/*.c debug/*.c)
  list(FILTER compact_sources EXCLUDE REGEX "/core/lang/c/vm/")
  set_source_files_properties(${compact_sources} PROPERTIES COMPILE_OPTIONS -Os)
endif()

foreach(folder common c ps2 n64 md)
  set(embedded "${CMAKE_CURRENT_BINARY_DIR}/sdk_${folder}.c")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_sdk.cmake")
  file(GLOB_RECURSE sdk_files CONFIGURE_DEPENDS "sdk/${folder}/*")
  add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" -DNAME=sdk_${folder} "-DOUTPUT=${embedded}"
            "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/sdk/${folder}" -P "${script}"
    DEPENDS ${sdk_files} "${script}"
    VERBATIM)
  list(APPEND sources "${embedded}")
endforeach()

add_library(microcade STATIC ${sources})
target_include_directories(microcade PUBLIC include "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(microcade PUBLIC ZLIB::ZLIB)
if(UNIX AND NOT EMSCRIPTEN)
  # For sqrt, floor and the like, whose results IEEE 754 fixes.
  target_link_libraries(microcade PUBLIC m)
endif()
