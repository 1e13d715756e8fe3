# Puts libmlirc into the wheel, unless pkg-config finds one for the package to load.
cmake_minimum_required(VERSION 3.22)
project(mlirc-python LANGUAGES NONE)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(INSTALLED mlirc>=${SKBUILD_PROJECT_VERSION})
endif()
if(NOT INSTALLED_FOUND)
  add_subdirectory(../.. mlirc)
  install(FILES $<TARGET_FILE:mlirc> DESTINATION mlirc)
endif()
