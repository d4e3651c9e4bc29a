# No fused multiply-add: the same seed must give the same forest on every processor.
set(SYLVA_COMPILE_OPTIONS -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror -ffp-contract=off -fno-math-errno)

# sylva_room(name [PUBLIC targets...] [PRIVATE targets...]) makes the target sylva_<name> of the calling folder's
# sources. A room with no sources is an interface target, which only states what the room may link.
function(sylva_room name)
  cmake_parse_arguments(LINK "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(sylva_${name} STATIC ${sources})
    target_compile_options(sylva_${name} PRIVATE ${SYLVA_COMPILE_OPTIONS})
    target_include_directories(sylva_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(sylva_${name} PUBLIC ${LINK_PUBLIC} PRIVATE ${LINK_PRIVATE})
  else()
    add_library(sylva_${name} INTERFACE)
    target_link_libraries(sylva_${name} INTERFACE ${LINK_PUBLIC})
  endif()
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
