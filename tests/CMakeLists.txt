find_package(GTest REQUIRED)
include(GoogleTest)

set(SYLVA_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Ez Tree's reference data; tests that need it skip without it")

# Tests mirror the rooms: tests/<room>/*.cpp becomes <room>_tests.
foreach(room core tree json foliage world formats assets gpu render reference studio cli)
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

# Under a sanitizer, g++ 12 warns wrongly inside std::regex.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
  set_source_files_properties(formats/cube_test.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()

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

# script_test(name command...) is a test that exits with 77 if a tool that it needs is missing.
function(script_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT SYLVA_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

set(program $<TARGET_FILE:sylva>)
script_test(gltf.TheValidatorPassesEveryPreset node gltf/validate.mjs ${program} presets)
script_test(gltf.TheValidatorPassesOddTrees node gltf/validate.mjs ${program} oddities)
script_test(gltf.TheValidatorPassesTheValley node gltf/validate.mjs ${program} valley)

# The system's own, which has the system's modules.
find_program(SYLVA_PYTHON python3 HINTS /usr/bin REQUIRED)
script_test(package.PythonGetsTheSameVertices ${SYLVA_PYTHON} package/c_interface_test.py ${program} $<TARGET_FILE:sylva_c>)
script_test(package.SchemasAgreeWithTheReaders ${SYLVA_PYTHON} package/schemas_test.py ${program})
script_test(package.TheDebWorksOutsideTheCheckout bash package/installed_test.sh ${PROJECT_BINARY_DIR} program)
script_test(package.ExamplesBuildAgainstIt bash package/installed_test.sh ${PROJECT_BINARY_DIR} examples)
script_test(package.ExamplesBuildFromAGitUrl bash package/installed_test.sh ${PROJECT_BINARY_DIR} fetched)

add_executable(sway kits/three/sway.cpp)
target_link_libraries(sway PRIVATE sylva_core)
script_test(kits.ThreeSwaysAndSwitchesLevels node kits/three/kit.test.mjs ${program} $<TARGET_FILE:sway>)
script_test(kits.BlenderImportsAndRenders blender -b --factory-startup --python-exit-code 1
            -P ${CMAKE_CURRENT_SOURCE_DIR}/kits/blender/import_test.py -- ${program})
add_executable(godot_tests kits/godot/wind_test.cpp)
target_include_directories(godot_tests PRIVATE ../kits/godot/addons/sylva)
target_link_libraries(godot_tests PRIVATE sylva_core GTest::gtest_main)
gtest_discover_tests(godot_tests TEST_PREFIX kits. DISCOVERY_MODE PRE_TEST)

add_executable(swatches EXCLUDE_FROM_ALL swatches.cpp)
target_compile_options(swatches PRIVATE ${SYLVA_COMPILE_OPTIONS})
target_link_libraries(swatches PRIVATE sylva_foliage)

# Only the preset `fuzz` can link it.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE sylva_formats -fsanitize=fuzzer)
