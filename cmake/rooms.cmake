# No fused multiply-add: the same seed must give the same forest on every processor.
set(SYLVA_COMPILE_OPTIONS -ffp-contract=off -fno-math-errno)
if(PROJECT_IS_TOP_LEVEL)
  list(APPEND SYLVA_COMPILE_OPTIONS -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
endif()

# sylva_room(name [PUBLIC targets...] [PRIVATE targets...]) makes the target sylva_<name> of the calling folder's
# sources. Another project builds only the rooms that it links.
function(sylva_room name)
  cmake_parse_arguments(LINK "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sylva_${name} STATIC ${sources})
  target_compile_options(sylva_${name} PRIVATE ${SYLVA_COMPILE_OPTIONS})
  target_compile_features(sylva_${name} PUBLIC cxx_std_20)
  target_include_directories(sylva_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sylva>)
  target_link_libraries(sylva_${name} PUBLIC ${LINK_PUBLIC} PRIVATE ${LINK_PRIVATE})
  set_target_properties(sylva_${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
endfunction()

# sylva_library(name rooms...) makes Sylva::<name>, which is what users link.
function(sylva_library name)
  add_library(sylva_${name}_library INTERFACE)
  target_link_libraries(sylva_${name}_library INTERFACE ${ARGN})
  set_target_properties(sylva_${name}_library PROPERTIES EXPORT_NAME ${name})
  add_library(Sylva::${name} ALIAS sylva_${name}_library)
endfunction()

# sylva_embed(target file symbol) compiles a file into the target. Declare it as
#   namespace sylva::embedded { extern const std::string_view <symbol>; }
# The bytes are aligned to 16.
function(sylva_embed target file symbol)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DSYMBOL=${symbol} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()
