# libmlirc.so.1: every source under lib/, the names that it is loaded by, and its installation.
include(CheckIPOSupported)

find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(TOMMATH_INCLUDE_DIR tommath.h REQUIRED)
# The archive comes first: it adds only the functions that we call, and no second library to load at start-up.
find_library(TOMMATH_LIBRARY NAMES libtommath.a tommath REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/*.c)
set(version_script ${PROJECT_SOURCE_DIR}/cmake/mlirc.map)

add_library(mlirc SHARED ${library_sources})
set_target_properties(mlirc PROPERTIES SOVERSION 1 C_VISIBILITY_PRESET hidden LINK_DEPENDS ${version_script})
target_include_directories(mlirc PUBLIC include PRIVATE lib)
target_include_directories(mlirc SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${TOMMATH_INCLUDE_DIR})
target_compile_definitions(mlirc PRIVATE MLIRC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mlirc PRIVATE ${TOMMATH_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)

# Calls inside the library are direct, and the loader has as little as possible to relocate.
target_compile_options(mlirc PRIVATE -fno-plt -fno-semantic-interposition)
# Terms, vectors and handles are each read through several struct types.
target_compile_options(mlirc PRIVATE -fno-strict-aliasing)
target_link_options(mlirc PRIVATE "LINKER:--version-script=${version_script}" "LINKER:--exclude-libs,ALL"
                                  "LINKER:-Bsymbolic" "LINKER:--as-needed" "LINKER:--gc-sections")
mlirc_link_options_if_known(mlirc -z,pack-relative-relocs)
# With clang, the sanitizers' run-time library is linked into programs only.
target_link_options(mlirc PRIVATE "LINKER:--no-undefined-version" $<$<NOT:$<BOOL:${MLIRC_SANITIZE}>>:LINKER:-z,defs>)

if(MLIRC_LTO AND CMAKE_BUILD_TYPE STREQUAL "Release")
  check_ipo_supported(RESULT lto_works)
  set_target_properties(mlirc PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${lto_works})
endif()

# The names that programs built against upstream's C API link with and load.
foreach(alias libMLIR-C.so libMLIR-C.so.22.1)
  add_custom_command(TARGET mlirc POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:mlirc> $<TARGET_FILE_DIR:mlirc>/${alias})
  install(FILES $<TARGET_FILE_DIR:mlirc>/${alias} TYPE LIB)
endforeach()

# One pkg-config file serves the build folder and one the installation, wherever that is moved.
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${PROJECT_SOURCE_DIR}/include)
configure_file(cmake/mlirc.pc.in lib/pkgconfig/mlirc.pc @ONLY)
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/mlirc.pc.in install/mlirc.pc @ONLY)

install(TARGETS mlirc)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/install/mlirc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
