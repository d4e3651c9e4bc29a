cmake_minimum_required(VERSION 3.25)
project(Sylva VERSION 0.1.0 DESCRIPTION "Grows trees and draws forests" LANGUAGES C CXX)

include(CMakeDependentOption)
include(GNUInstallDirs)

# Within another project, only the libraries are made: and the renderer only where it can be.
set(can_render ON)
if(NOT PROJECT_IS_TOP_LEVEL)
  find_package(Vulkan QUIET COMPONENTS glslc)
  set(can_render ${Vulkan_glslc_FOUND})
endif()
option(SYLVA_RENDER "Build Sylva::render, which needs Vulkan and the image libraries" ${can_render})
cmake_dependent_option(SYLVA_PROGRAM "Build the program" ${PROJECT_IS_TOP_LEVEL} SYLVA_RENDER OFF)
cmake_dependent_option(SYLVA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} SYLVA_PROGRAM OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The libraries go into shared ones, ours and users', which then show nothing of them.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(cmake/rooms.cmake)

# Data flows down this list: a room links, and includes, only rooms before it.
set(SYLVA_TREE_ROOMS core tree json c)
set(SYLVA_ROOMS ${SYLVA_TREE_ROOMS})
if(SYLVA_RENDER)
  find_package(PkgConfig REQUIRED)
  include(cmake/shaders.cmake)
  set(SYLVA_RENDER_ROOMS foliage world formats assets gpu render)
  list(APPEND SYLVA_ROOMS ${SYLVA_RENDER_ROOMS})
endif()
if(SYLVA_PROGRAM)
  list(APPEND SYLVA_ROOMS reference studio cli)
endif()
foreach(room ${SYLVA_ROOMS})
  add_subdirectory(src/${room})
endforeach()

sylva_library(tree sylva_json)
if(SYLVA_RENDER)
  sylva_library(render sylva_assets sylva_render)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(SYLVA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
