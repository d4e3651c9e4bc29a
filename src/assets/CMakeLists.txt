sylva_room(assets PUBLIC sylva_formats)
sylva_embed(sylva_assets ${PROJECT_SOURCE_DIR}/scenes/valley.json valleyScene)

find_package(zstd REQUIRED)
target_link_libraries(sylva_assets PRIVATE zstd::libzstd_shared)

# Cached textures are filed under a hash of the code that makes them, so an entry is never stale.
file(GLOB painters CONFIGURE_DEPENDS ../foliage/*.h ../foliage/*.cpp ../core/noise.* ../core/colour.h ../core/vec.h texture_cache.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${painters})
set(painters_hash "")
foreach(source ${painters})
  file(SHA256 ${source} source_hash)
  string(SHA256 painters_hash "${painters_hash}${source_hash}")
endforeach()
string(SUBSTRING ${painters_hash} 0 16 painters_hash)
set_source_files_properties(texture_cache.cpp PROPERTIES COMPILE_DEFINITIONS SYLVA_PAINTERS_HASH="${painters_hash}")
