# How everything is compiled: the language, the warnings, and what makes a rebuild quick.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Without contraction, seeded inputs and reference results have the same bits on every CPU.
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off)
# Designated initialisers leave out members on purpose.
add_compile_options(-Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside std::string and std::optional (its bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

set(TEXELBENCH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(TEXELBENCH_SANITIZE)
    add_compile_options(-fsanitize=${TEXELBENCH_SANITIZE} -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${TEXELBENCH_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
    # The sloppiness lets precompiled headers be cached, and the base folder lets checkouts share results.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_DEPEND=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# -O3 doubles the compile time and buys nothing outside the hot loops, which ask for vector code themselves.
function(optimise_lightly target level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()

set(STANDARD_HEADERS <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional>
    <set> <span> <string> <vector> <fmt/format.h>)
