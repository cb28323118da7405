file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/* ${PROJECT_SOURCE_DIR}/resources/glsl/*
    ${PROJECT_SOURCE_DIR}/resources/web/*)
# Rewritten only when the list changes, so that removing a file also rebuilds the table.
file(CONFIGURE OUTPUT embedded_files.txt CONTENT "${embedded}")
add_custom_command(OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DOUTPUT=embedded_files.cpp
            -P ${PROJECT_SOURCE_DIR}/resources/cmake/embed.cmake
    DEPENDS ${embedded} ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.txt ${PROJECT_SOURCE_DIR}/resources/cmake/embed.cmake
    VERBATIM)

# widget/ is compiled with the window's other Qt code, in app/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/widget/")
group_by_folder(sources)

add_library(texelbench_core STATIC ${sources} embedded_files.cpp)
target_include_directories(texelbench_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(texelbench_core PUBLIC TEXELBENCH_VERSION="${PROJECT_VERSION}")
target_precompile_headers(texelbench_core PRIVATE ${STANDARD_HEADERS})
target_link_libraries(texelbench_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE OpenMP::OpenMP_CXX FastFloat::fast_float nlohmann_json::nlohmann_json PkgConfig::epoxy PkgConfig::openblas
            PkgConfig::libzip Qt6::Gui glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
optimise_lightly(texelbench_core 2)
