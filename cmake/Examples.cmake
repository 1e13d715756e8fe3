# A program for each C file in examples/, and the plugins Signal and Toy. They see the public headers only.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source ${example_sources})
  cmake_path(GET source STEM example)
  add_executable(example-${example} ${source})
  target_link_libraries(example-${example} PRIVATE mlirc)
  set_target_properties(example-${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  list(APPEND MLIRC_EXAMPLES example-${example})
endforeach()

# Adds the plugin `name`.so, in the given folder.
function(mlirc_add_plugin name folder)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE mlirc)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()

foreach(plugin signal toy)
  file(GLOB plugin_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/${plugin}/*.c)
  mlirc_add_plugin(${plugin}-plugin ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${plugin_sources})
endforeach()
