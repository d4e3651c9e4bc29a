find_package(Vulkan REQUIRED COMPONENTS glslc)

# sylva_shaders(target) compiles the shaders under the calling folder into the target. The generated "shaders.h"
# declares each by its file's name: `sylva::embedded::resolve_comp`. They are left unoptimised, because the frame graph
# binds parameters by the names that optimising would strip.
function(sylva_shaders target)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.comp *.vert *.frag)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/shaders)
  set(declarations "")
  foreach(shader ${shaders})
    cmake_path(GET shader FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set(spirv ${folder}/${name}.spv)
    add_custom_command(
      OUTPUT ${spirv}
      COMMAND Vulkan::glslc --target-env=vulkan1.3 -Werror -fauto-bind-uniforms -I ${PROJECT_SOURCE_DIR}/src
              -MD -MF ${spirv}.d -o ${spirv} ${shader}
      DEPENDS ${shader}
      DEPFILE ${spirv}.d
      VERBATIM)
    sylva_embed(${target} ${spirv} ${symbol})
    string(APPEND declarations "extern const std::string_view ${symbol};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/shaders.h
       CONTENT "#pragma once\n#include <string_view>\nnamespace sylva::embedded {\n${declarations}}\n")
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
