cmake_minimum_required(VERSION 3.18...3.30)
project(fire_escape LANGUAGES CXX)

option(FIRE_ESCAPE_SANITIZE "Build with AddressSanitizer and UBSan, and portable code only" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/native/*.cpp)
nanobind_add_module(_native NOMINSIZE NB_DOMAIN fire_escape ${sources})

if(NOT MSVC)
  # A square root that may set errno cannot be vectorised.
  target_compile_options(_native PRIVATE -Wall -Wextra -fno-math-errno)
endif()

# Loading the shared C++ library would take a twentieth of the command's start-up.
include(CheckLinkerFlag)
set(own_runtime -static-libstdc++ -Wl,--exclude-libs,ALL)
check_linker_flag(CXX "${own_runtime}" CAN_LINK_OWN_RUNTIME)
if(CAN_LINK_OWN_RUNTIME AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT FIRE_ESCAPE_SANITIZE)
  target_link_options(_native PRIVATE ${own_runtime})
endif()

if(FIRE_ESCAPE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_native PRIVATE ${sanitizers} -O1 -g)
  target_compile_definitions(_native PRIVATE FIRE_ESCAPE_PORTABLE _GLIBCXX_ASSERTIONS)
  target_link_options(_native PRIVATE ${sanitizers})
endif()

install(TARGETS _native LIBRARY DESTINATION fire_escape)
