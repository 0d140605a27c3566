# One build of the core for every target. `npm run build` drives it, and supplies zlib's source.
cmake_minimum_required(VERSION 4.4)
project(microcade VERSION 0.1.0 LANGUAGES C)

set(MICROCADE_ZLIB_SOURCE "" CACHE PATH "A folder with zlib's source; else the system's zlib is used")
option(MICROCADE_SANITIZE "Build under ASan and UBSan, with the unit tests" OFF)
option(MICROCADE_FUZZ "Build the fuzzer, with Clang" OFF)

if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Microcade needs GCC 16, and this is ${CMAKE_C_COMPILER_VERSION}.")
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT MICROCADE_SANITIZE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Results must be the same on every host, so a multiply and an add are never fused.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-strict-aliasing)
# Unions and padding are read as bytes, so an initialiser must clear all of them, as Clang's does.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fzero-init-padding-bits=all>)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -mnontrapping-fptoint -sSUPPORT_LONGJMP=wasm)
  add_link_options(-msimd128 -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
                   -Wno-version-check)
  # Browsers compile a function when it is first called, and again once it is hot. Folding each
  # function into its only caller would make both wait for code that may never run.
  add_link_options(-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.2)
endif()
if(MICROCADE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 ${sanitizers})
  add_link_options(${sanitizers})
endif()

if(MICROCADE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

include(cmake/zlib.cmake)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers)

add_subdirectory(core)
add_subdirectory(tests)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
endif()
