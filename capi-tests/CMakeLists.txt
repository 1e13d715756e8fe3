# The tests: a Criterion program per folder of C files, a test per .mlir case, and checks on the project itself.

file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cases/*.mlir)
foreach(case ${cases})
  add_test(NAME ${case} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cases/run ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${case})
endforeach()

foreach(example ${MLIRC_EXAMPLES})
  add_test(NAME ${example} COMMAND ${example})
endforeach()

add_test(NAME project/op-reference COMMAND sh -c "\"$0\" | diff -u \"$1\" -" $<TARGET_FILE:example-op-reference>
                                          ${PROJECT_SOURCE_DIR}/docs/ops.md)
add_test(NAME project/pass-reference COMMAND sh -c "\"$0\" | diff -u \"$1\" -" $<TARGET_FILE:example-pass-reference>
                                            ${PROJECT_SOURCE_DIR}/docs/passes.md)
add_test(NAME project/examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/examples ${PROJECT_BINARY_DIR})
if(MLIRC_REFERENCE_LIB)
  find_program(MLIRC_REFERENCE_OPT mlir-opt PATHS /usr/lib/llvm-22/bin NO_DEFAULT_PATH REQUIRED)
  add_test(NAME stored/exchange-reference COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/stored/exchange $<TARGET_FILE:mlirc-opt> ${MLIRC_REFERENCE_OPT})
  foreach(case ${cases})
    add_test(NAME ${case}-reference WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cases/run --upstream ${MLIRC_REFERENCE_OPT} ${case})
  endforeach()
endif()

add_subdirectory(abi)
add_subdirectory(fuzz)

# These take long and need other toolchains, so they run only with `ctest -C bindings` or `ctest -C install`.
foreach(language rust zig go python)
  add_test(NAME bindings/${language} CONFIGURATIONS bindings
           COMMAND ${PROJECT_SOURCE_DIR}/bindings/test ${PROJECT_BINARY_DIR} ${language})
  set_tests_properties(bindings/${language} PROPERTIES SKIP_RETURN_CODE 77 COST 100)
endforeach()
foreach(way cargo-crate pip-wheel fetchcontent cargo-git pip-git go zig tarball deb)
  add_test(NAME install/${way} CONFIGURATIONS install
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR} ${way})
  set_tests_properties(install/${way} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
# The first of these to build the library does so for the others.
set_tests_properties(install/cargo-crate install/pip-wheel install/fetchcontent PROPERTIES RESOURCE_LOCK compiler)

add_executable(bench-foreign bench/foreign.c)
target_link_libraries(bench-foreign PRIVATE mlirc)
set_target_properties(bench-foreign PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CRITERION QUIET IMPORTED_TARGET criterion)
  add_test(NAME project/readme COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/project/readme ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
                                       ${CMAKE_C_COMPILER} $<$<BOOL:${MLIRC_SANITIZE}>:-fsanitize=address,undefined>
           COMMAND_EXPAND_LISTS)
endif()
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion was not found: its test programs are left out")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-options INTERFACE)
target_include_directories(test-options INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test-options INTERFACE PkgConfig::CRITERION Threads::Threads m)
# Criterion's macros are slow to optimize, and the time of a test goes into the library.
target_compile_options(test-options INTERFACE -O0 -UNDEBUG)
target_compile_definitions(test-options INTERFACE MLIRC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  MLIRC_BINARY_DIR="${PROJECT_BINARY_DIR}")

if(MLIRC_THREAD_SANITIZE)
  target_include_directories(test-options BEFORE INTERFACE support/unboxed)
endif()

# Adds the test `name`: the given objects and the shared support code, linked with `library`.
function(mlirc_add_criterion_test name objects library)
  string(REPLACE "/" "-" program test-${name})
  add_executable(${program} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:test-support>)
  target_link_libraries(${program} PRIVATE test-options ${library})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(tests ${program})
  add_test(NAME ${name} COMMAND ${program} --timeout 120)
  # Criterion succeeds with no test at all, and only warns when a process fails on its way out, as on a leak.
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Tested: 0 ;ERROR: [A-Za-z]+Sanitizer;runtime error:")
endfunction()

add_custom_target(tests ALL)
add_library(test-support OBJECT EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test-support PRIVATE test-options)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER test_sources EXCLUDE REGEX "^(support|bench|fuzz|abi)/")
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(MLIRC_THREAD_SANITIZE)
  set(folders threads)
endif()
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME project/layers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/project/layers.py)
  add_test(NAME project/generated-files COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/project/generated_files.py)
  add_test(NAME project/generated COMMAND Python3::Interpreter -B -m tools.generate --check
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
else()
  message(STATUS "Python was not found: the tests that need it are left out")
  list(REMOVE_ITEM folders api/sweep)
endif()
foreach(folder ${folders})
  string(REPLACE "/" "-" objects objects-${folder})
  file(GLOB sources ${folder}/*.c)
  add_library(${objects} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${objects} PRIVATE test-options)
  mlirc_add_criterion_test(${folder} ${objects} mlirc)
  if(MLIRC_REFERENCE_LIB AND folder MATCHES "(^|/)upstream$")
    # Compiled once against MLIR's own headers, and run on both libraries.
    add_library(${objects}-reference OBJECT EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${objects}-reference BEFORE PRIVATE /usr/lib/llvm-22/include)
    target_link_libraries(${objects}-reference PRIVATE test-options)
    mlirc_add_criterion_test(${folder}-reference ${objects}-reference ${MLIRC_REFERENCE_LIB}/libMLIR-C.so)
    mlirc_add_criterion_test(${folder}-headers-reference ${objects}-reference mlirc)
  endif()
endforeach()

add_dependencies(test-support mlirc-opt mlirc-run mlirc-translate signal-plugin toy-plugin faulty-plugin)

if(TARGET test-target)
  add_library(engine-library MODULE EXCLUDE_FROM_ALL support/plugins/engine_library.c)
  set_target_properties(engine-library PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(test-target engine-library)
endif()

# The sweep gets its table of functions from the headers and the version script.
if(TARGET test-api-sweep)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*)
  add_custom_command(OUTPUT functions.c VERBATIM
                     COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/api/sweep/describe.py ${CMAKE_C_COMPILER}
                             ${PROJECT_SOURCE_DIR} functions.c
                     DEPENDS api/sweep/describe.py ${headers} ${PROJECT_SOURCE_DIR}/cmake/mlirc.map)
  target_sources(test-api-sweep PRIVATE functions.c)
  set_source_files_properties(functions.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all) # compiles much faster
  add_library(relay-plugin MODULE EXCLUDE_FROM_ALL support/plugins/relay.c)
  target_link_libraries(relay-plugin PRIVATE mlirc)
  set_target_properties(relay-plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(test-api-sweep relay-plugin)
endif()
