# The installed tree, which can be moved, and CPack's packages of it.
include(CMakePackageConfigHelpers)
set(staging ${PROJECT_BINARY_DIR}/install)

set(libraries mlirc)
if(MLIRC_STATIC)
  list(APPEND libraries mlirc-static)
endif()
install(TARGETS ${libraries} EXPORT mlirc INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

mlirc_write_pkg_config(${staging}/mlirc.pc ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
install(FILES ${staging}/mlirc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# No release breaks an earlier one's users.
write_basic_package_version_file(${staging}/mlirc-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staging}/mlirc-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mlirc)
install(EXPORT mlirc NAMESPACE mlirc:: FILE mlirc-targets.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mlirc)
install(FILES cmake/mlirc-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mlirc)

foreach(tool ${tools})
  install(TARGETS ${tool})
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${staging}/${tool}.1
      COMMAND ${CMAKE_COMMAND} -Dtool=$<TARGET_FILE:${tool}> -Dversion=${PROJECT_VERSION} -Doutput=${staging}/${tool}.1
              -P ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake
      DEPENDS ${tool} mlirc ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake VERBATIM)
    add_custom_target(${tool}-man ALL DEPENDS ${staging}/${tool}.1)
    install(FILES ${staging}/${tool}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endforeach()

# The compatibility prefix looks like an installation of LLVM, and is on no search path until a user puts it there.
set(compat ${CMAKE_INSTALL_LIBDIR}/mlirc/compat)

# Installs the link `name` of that prefix, to the absolute path `target`.
function(mlirc_install_compat_link name target)
  cmake_path(GET name PARENT_PATH folder)
  file(RELATIVE_PATH relative ${CMAKE_INSTALL_FULL_LIBDIR}/mlirc/compat/${folder} ${target})
  file(MAKE_DIRECTORY ${staging}/compat/${folder})
  file(CREATE_LINK ${relative} ${staging}/compat/${name} SYMBOLIC)
  install(FILES ${staging}/compat/${name} DESTINATION ${compat}/${folder})
endfunction()

foreach(name libMLIR-C.so libMLIR-C.so.22.1 libMLIR.so libMLIR.so.22.1 libmlirc.so.1)
  mlirc_install_compat_link(lib/${name} ${CMAKE_INSTALL_FULL_LIBDIR}/libmlirc.so.1)
endforeach()
if(MLIRC_STATIC)
  mlirc_install_compat_link(lib/libMLIR-C.a ${CMAKE_INSTALL_FULL_LIBDIR}/libmlirc.a)
endif()
mlirc_install_compat_link(include/mlir-c ${CMAKE_INSTALL_FULL_INCLUDEDIR}/mlir-c)
set(upstream_tools mlir-opt mlir-translate mlir-runner)
set(our_tools mlirc-opt mlirc-translate mlirc-run)
foreach(name tool IN ZIP_LISTS upstream_tools our_tools)
  if(TARGET ${tool})
    mlirc_install_compat_link(bin/${name} ${CMAKE_INSTALL_FULL_BINDIR}/${tool})
  endif()
endforeach()
string(REPLACE "-pthread" "-lpthread" system_libs "${static_dependencies}")
list(JOIN system_libs " " system_libs)
configure_file(cmake/llvm-config.in ${staging}/llvm-config @ONLY)
install(PROGRAMS ${staging}/llvm-config DESTINATION ${compat}/bin)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The mlirc project")
  set(CPACK_PACKAGE_DESCRIPTION "An implementation of MLIR and its C API: the library, its headers and its tools.")
  set(CPACK_PACKAGE_FILE_NAME mlirc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libllvm22)
  include(CPack)
endif()
