sylva_room(cli PUBLIC sylva_assets sylva_reference sylva_render sylva_studio)

add_executable(sylva main.cpp)
target_compile_options(sylva PRIVATE ${SYLVA_COMPILE_OPTIONS})
target_link_libraries(sylva PRIVATE sylva_cli)
set_target_properties(sylva PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN/../lib)
# RPATH, unlike RUNPATH, also finds the libraries that the packaged libraries need.
target_link_options(sylva PRIVATE LINKER:--disable-new-dtags)
