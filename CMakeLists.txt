cmake_minimum_required(VERSION 3.25)
project(Sylva VERSION 0.1.0 LANGUAGES C CXX)

option(SYLVA_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/rooms.cmake)
include(cmake/shaders.cmake)

# Data flows down this list: a room links, and includes, only rooms before it.
set(SYLVA_ROOMS core tree foliage world formats assets reference gpu render studio cli)
foreach(room ${SYLVA_ROOMS})
  add_subdirectory(src/${room})
endforeach()

if(SYLVA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
