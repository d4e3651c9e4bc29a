add_library(sylva_c SHARED sylva.cpp)
target_compile_options(sylva_c PRIVATE ${SYLVA_COMPILE_OPTIONS})
target_include_directories(sylva_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(sylva_c PRIVATE sylva_json)
target_link_options(sylva_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--no-undefined>)
set_target_properties(sylva_c PROPERTIES OUTPUT_NAME sylva SOVERSION 0 EXPORT_NAME c
                                         LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_library(Sylva::c ALIAS sylva_c)
