# Defines ZLIB::ZLIB. Links must be the same bytes everywhere, so our builds compile one version.
if(MICROCADE_ZLIB_SOURCE)
  set(zlib_sources adler32 compress crc32 deflate gzclose gzlib gzread gzwrite inffast inflate
                   inftrees trees uncompr zutil)
  list(TRANSFORM zlib_sources REPLACE ".+" "${MICROCADE_ZLIB_SOURCE}/\\0.c")
  add_library(zlib STATIC ${zlib_sources})
  target_include_directories(zlib SYSTEM PUBLIC "${MICROCADE_ZLIB_SOURCE}")
  target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H PUBLIC ZLIB_CONST)
  target_compile_options(zlib PRIVATE -Os -fno-sanitize=all)
  add_library(ZLIB::ZLIB ALIAS zlib)
else()
  find_package(ZLIB REQUIRED)
  target_compile_definitions(ZLIB::ZLIB INTERFACE ZLIB_CONST)
endif()
