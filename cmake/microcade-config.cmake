include(CMakeFindDependencyMacro)
find_dependency(ZLIB)
include("${CMAKE_CURRENT_LIST_DIR}/microcade-targets.cmake")
set_property(TARGET microcade::microcade APPEND PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
