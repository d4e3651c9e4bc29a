find_package(zstd REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
sylva_room(assets PUBLIC sylva_formats PRIVATE zstd::libzstd_shared PkgConfig::xxhash)
foreach(scene valley wilderness autumn lowpoly)
  sylva_embed(sylva_assets ${PROJECT_SOURCE_DIR}/scenes/${scene}.json ${scene}Scene)
endforeach()

# Bakes are filed under a hash of the code that makes them, so an entry is never stale.
function(hash_sources symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/hash_sources.cmake)
  add_custom_command(OUTPUT ${output} COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DSOURCES=${ARGN}" -DOUTPUT=${output}
                     -P ${script} DEPENDS ${ARGN} ${script} VERBATIM)
  target_sources(sylva_assets PRIVATE ${output})
endfunction()
file(GLOB painters CONFIGURE_DEPENDS ../core/*.h ../core/*.cpp ../core/shading/* ../foliage/*.h ../foliage/*.cpp
     ../foliage/bake/cutout.* ../foliage/bake/sampler.* archive.h textures.cpp)
file(GLOB_RECURSE bakers CONFIGURE_DEPENDS ../core/* ../tree/* ../json/* ../foliage/* ../formats/* ../world/species.* ../assets/*)
hash_sources(kPaintersHash ${painters})
hash_sources(kBakersHash ${bakers})
