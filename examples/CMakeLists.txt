# Against an installed Sylva:  cmake -S examples -B build-examples
# Against its source:          cmake -S examples -B build-examples -DSYLVA_GIT_URL=...
cmake_minimum_required(VERSION 3.25)
project(SylvaExamples LANGUAGES C CXX)

if(SYLVA_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Sylva GIT_REPOSITORY ${SYLVA_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Sylva)
elseif(NOT TARGET Sylva::tree)
  find_package(Sylva 0.1 REQUIRED)
endif()

add_executable(grow_tree grow_tree.cpp)
target_link_libraries(grow_tree PRIVATE Sylva::tree)

add_executable(grow_tree_c grow_tree.c)
target_link_libraries(grow_tree_c PRIVATE Sylva::c)

if(TARGET Sylva::render)
  add_executable(render_scene render_scene.cpp)
  target_link_libraries(render_scene PRIVATE Sylva::render)
endif()
