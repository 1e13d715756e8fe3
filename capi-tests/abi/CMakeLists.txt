# The tests that freeze the ABI. `compare` needs a build with debug information, and CI runs it on one.

add_test(NAME abi/exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports $<TARGET_FILE:mlirc>)
add_test(NAME abi/headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers)

add_library(abi-layouts OBJECT layouts.c)
target_link_libraries(abi-layouts PRIVATE mlirc)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
mlirc_add_plugin(faulty-plugin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} faulty_plugin.c)
mlirc_add_plugin(level1-plugin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} frozen/level1_plugin.c)

add_executable(level1-client frozen/level1_client.c)
target_link_libraries(level1-client PRIVATE mlirc)
add_test(NAME abi/level1-client COMMAND level1-client $<TARGET_FILE:level1-plugin>)

add_executable(level1-dlopen frozen/level1_dlopen.c)
target_link_libraries(level1-dlopen PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME abi/level1-dlopen COMMAND level1-dlopen $<TARGET_FILE:mlirc>)
