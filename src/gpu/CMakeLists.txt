sylva_room(gpu PUBLIC sylva_core Vulkan::Headers PRIVATE ${CMAKE_DL_LIBS})
sylva_shaders(sylva_gpu)

# volk loads Vulkan at run time, so that the program starts where there is none. Debian ships it as source.
find_file(VOLK_SOURCE volk.c REQUIRED)
target_sources(sylva_gpu PRIVATE ${VOLK_SOURCE})
set_source_files_properties(${VOLK_SOURCE} PROPERTIES COMPILE_OPTIONS -fvisibility=hidden)
