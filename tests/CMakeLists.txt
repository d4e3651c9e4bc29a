find_package(GTest REQUIRED)
include(GoogleTest)

set(SYLVA_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Ez Tree's reference data; tests that need it skip without it")

# Tests mirror the rooms: tests/<room>/*.cpp becomes <room>_tests.
foreach(room core tree foliage world formats assets reference gpu render studio cli)
  file(GLOB sources CONFIGURE_DEPENDS ${room}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${room}_tests ${sources})
  target_compile_options(${room}_tests PRIVATE ${SYLVA_COMPILE_OPTIONS} -O1)
  target_include_directories(${room}_tests PRIVATE .)
  target_compile_definitions(${room}_tests PRIVATE SYLVA_SHARED_DIR="${SYLVA_SHARED_DIR}")
  target_link_libraries(${room}_tests PRIVATE sylva_${room} GTest::gtest_main GTest::gmock)
  gtest_discover_tests(${room}_tests TEST_PREFIX ${room}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES ENVIRONMENT SYLVA_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()

sylva_shaders(gpu_tests)
target_link_libraries(render_tests PRIVATE sylva_assets sylva_reference)

set(check_rooms -DSOURCES=${PROJECT_SOURCE_DIR}/src -P ${CMAKE_CURRENT_SOURCE_DIR}/rooms.cmake)
add_test(NAME rooms.NoneIncludesOneBelowIt COMMAND ${CMAKE_COMMAND} "-DROOMS=${SYLVA_ROOMS}" ${check_rooms})
add_test(NAME rooms.AWrongOrderIsCaught COMMAND ${CMAKE_COMMAND} "-DROOMS=tree;core" ${check_rooms})
set_tests_properties(rooms.AWrongOrderIsCaught PROPERTIES PASS_REGULAR_EXPRESSION "A room below tree")

find_package(X11 REQUIRED)
target_link_libraries(studio_tests PRIVATE X11::X11)
add_dependencies(studio_tests sylva)
target_compile_definitions(studio_tests PRIVATE SYLVA_PROGRAM="$<TARGET_FILE:sylva>")

add_dependencies(cli_tests sylva)
target_compile_definitions(cli_tests PRIVATE SYLVA_PROGRAM="$<TARGET_FILE:sylva>" SYLVA_VERSION="${PROJECT_VERSION}"
                                             SYLVA_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")

add_test(NAME gltf.KhronosValidatorFindsNoFault COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/gltf/validate.mjs $<TARGET_FILE:sylva>)
set_tests_properties(gltf.KhronosValidatorFindsNoFault PROPERTIES SKIP_RETURN_CODE 77)

add_executable(swatches EXCLUDE_FROM_ALL swatches.cpp)
target_compile_options(swatches PRIVATE ${SYLVA_COMPILE_OPTIONS})
target_link_libraries(swatches PRIVATE sylva_foliage)
