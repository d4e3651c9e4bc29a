# What is installed, in two components: the program with its manual and kits, and the libraries. Also the .deb of both.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sylva)

function(sylva_install_library name)
  list(TRANSFORM ARGN PREPEND sylva_ OUTPUT_VARIABLE targets)
  install(TARGETS sylva_${name}_library ${targets} EXPORT Sylva-${name} COMPONENT library)
  install(EXPORT Sylva-${name} NAMESPACE Sylva:: DESTINATION ${config_folder} COMPONENT library)
  list(REMOVE_ITEM ARGN c)
  list(TRANSFORM ARGN PREPEND src/)
  install(DIRECTORY ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sylva COMPONENT library FILES_MATCHING PATTERN *.h)
endfunction()

sylva_install_library(tree ${SYLVA_TREE_ROOMS})
if(SYLVA_RENDER)
  sylva_install_library(render ${SYLVA_RENDER_ROOMS})
endif()
write_basic_package_version_file(SylvaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/SylvaConfig.cmake ${PROJECT_BINARY_DIR}/SylvaConfigVersion.cmake DESTINATION ${config_folder}
        COMPONENT library)
install(FILES src/c/sylva.h TYPE INCLUDE COMPONENT library)

if(NOT SYLVA_PROGRAM)
  return()
endif()

# sylva_install_page(topic file folder) installs what `sylva list <topic>` prints.
function(sylva_install_page topic file folder)
  set(page ${PROJECT_BINARY_DIR}/pages/${file})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/pages)
  add_custom_command(OUTPUT ${page} COMMAND sylva list ${topic} > ${page} DEPENDS sylva)
  target_sources(sylva_pages PRIVATE ${page})
  install(FILES ${page} DESTINATION ${folder} COMPONENT program)
endfunction()

set(data_folder ${CMAKE_INSTALL_DATADIR}/sylva)
set(manual_folder ${CMAKE_INSTALL_DATADIR}/doc/sylva)
add_custom_target(sylva_pages ALL)
sylva_install_page(man sylva.1 ${CMAKE_INSTALL_MANDIR}/man1)
sylva_install_page(completion sylva ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
sylva_install_page(tree-schema tree.schema.json ${data_folder})
sylva_install_page(scene-schema scene.schema.json ${data_folder})
install(TARGETS sylva COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE NOTICE DESTINATION ${manual_folder} COMPONENT program)
install(DIRECTORY docs examples kits DESTINATION ${manual_folder} COMPONENT program
        REGEX "/(node_modules|dist|build|__pycache__|\\.mypy_cache)$" EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sylva)
set(CPACK_PACKAGE_CONTACT Sylva)
set(CPACK_PACKAGE_DESCRIPTION "A procedural tree generator and real-time forest renderer, as a program and as libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libglfw3, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, libfmt-dev, libtbb-dev, nlohmann-json3-dev")
# scripts/package gathers the licences of what is compiled in.
set(CPACK_INSTALLED_DIRECTORIES "${PROJECT_BINARY_DIR}/licenses;/usr/${manual_folder}/licenses")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/licenses)
include(CPack)
