# libmlirc.a: the objects of the shared library, linked into one whose only global names are the public ones.
set(object ${PROJECT_BINARY_DIR}/static/mlirc.o)

get_target_property(has_lto mlirc INTERPROCEDURAL_OPTIMIZATION)
if(has_lto)
  # The archive holds machine code, so that any compiler can link it.
  set(link_flags ${CMAKE_C_COMPILE_OPTIONS_IPO} -O2 -fPIC)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND link_flags -flinker-output=nolto-rel)
  endif()
endif()
if(NOT -ltommath IN_LIST static_dependencies)
  set(archives ${TOMMATH_LIBRARY})
endif()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/static)
add_custom_command(OUTPUT ${object}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${link_flags} $<TARGET_OBJECTS:mlirc> ${archives} -o ${object}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=mlir[A-Z]* --keep-global-symbol=mlirc[A-Z]* ${object}
  DEPENDS mlirc $<TARGET_OBJECTS:mlirc>
  COMMENT "Linking the object of libmlirc.a"
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(mlirc-static STATIC ${object})
add_library(mlirc::static ALIAS mlirc-static)
set_target_properties(mlirc-static PROPERTIES OUTPUT_NAME mlirc EXPORT_NAME static LINKER_LANGUAGE C
                                              ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
target_include_directories(mlirc-static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(mlirc-static INTERFACE ${static_dependencies})
