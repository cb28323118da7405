# Each NAME_fuzz.cpp is a libFuzzer target under ASan and UBSan. Its line "// Sources: GLOB..." names the files that
# it needs besides core/base, and "// Libraries: NAME..." any pkg-config packages. It starts from seeds/NAME/.
#
#     cmake -S . -B build/fuzz -G Ninja -DTEXELBENCH_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++
#     cmake --build build/fuzz --target run_text_fuzz
#
# An input that fails is saved in the build folder. Make it a test.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "libFuzzer comes with Clang. Install clang, libclang-rt-dev and libomp-dev, then configure "
                        "an empty folder with -DCMAKE_CXX_COMPILER=clang++.")
endif()
set(TEXELBENCH_FUZZ_SECONDS 120 CACHE STRING "How long each run_NAME_fuzz target runs")

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -O1 -g1 -Wno-pass-failed)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers} -fopenmp) # Only the runtime: the fuzzed code stays on one thread.
include_directories(${PROJECT_SOURCE_DIR})
link_libraries(fmt::fmt FastFloat::fast_float)

file(GLOB base CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/base/*.cpp)
add_library(fuzzed_base STATIC ${base})

file(GLOB harnesses CONFIGURE_DEPENDS *_fuzz.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${harnesses})
foreach(harness IN LISTS harnesses)
    get_filename_component(target ${harness} NAME_WE)
    string(REGEX REPLACE "_fuzz$" "" name ${target})
    file(STRINGS ${harness} lines REGEX "^// Sources:")
    string(REGEX MATCHALL "core/[^ ;]+" globs "${lines}")
    if(NOT globs)
        message(WARNING "${target} is left out, as it has no line \"// Sources: GLOB...\".")
        continue()
    endif()
    list(TRANSFORM globs PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB sources CONFIGURE_DEPENDS ${globs})
    add_executable(${target} ${harness} ${sources})
    target_link_libraries(${target} PRIVATE fuzzed_base)

    file(STRINGS ${harness} lines REGEX "^// Libraries:")
    string(REGEX REPLACE "// Libraries: *" "" libraries "${lines}")
    if(libraries)
        string(REPLACE " " ";" libraries "${libraries}")
        pkg_check_modules(${target} REQUIRED IMPORTED_TARGET ${libraries})
        target_link_libraries(${target} PRIVATE PkgConfig::${target})
    endif()
    file(GLOB seeds LIST_DIRECTORIES true seeds/${name})

    # A small file may honestly describe a large matrix. Failing that allocation keeps each run quick.
    add_custom_target(run_${target} USES_TERMINAL WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${name}
        COMMAND ${CMAKE_COMMAND} -E env ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64
                $<TARGET_FILE:${target}> -max_total_time=${TEXELBENCH_FUZZ_SECONDS} -max_len=4096 -timeout=5
                -malloc_limit_mb=4096 corpus/${name} ${seeds})
endforeach()
