# Benchmarks are built only by name: cmake --build build --target csv_bench
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS benchmarks)
    get_filename_component(target ${source} NAME_WE)
    add_executable(${target} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${target} PRIVATE test_support)
    optimise_lightly(${target} 1)
endforeach()
target_link_libraries(trace_window_bench PRIVATE texelbench_window)
