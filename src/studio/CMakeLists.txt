pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
find_path(GLFW_INCLUDE_DIR GLFW/glfw3.h REQUIRED)
sylva_room(studio PUBLIC sylva_assets sylva_render PRIVATE PkgConfig::imgui ${CMAKE_DL_LIBS})
target_include_directories(sylva_studio SYSTEM PRIVATE ${GLFW_INCLUDE_DIR})

foreach(weight Regular SemiBold)
  find_file(INTER_${weight} Inter-${weight}.otf PATH_SUFFIXES fonts/opentype/inter fonts/inter
            PATHS /usr/share /usr/local/share REQUIRED)
  sylva_embed(sylva_studio ${INTER_${weight}} inter${weight})
endforeach()
