# Always compiled, so that it is linted and cannot rot; linked only where the rivals are installed.
add_library(bench_parts OBJECT against_rivals.c bench.c fit_quality.c frames.c growth.c)
target_link_libraries(bench_parts PUBLIC broadside_app)

if(BROADSIDE_RIVALS)
  enable_language(CXX)
  pkg_check_modules(GEOM REQUIRED IMPORTED_TARGET 2geom)
  find_package(CGAL REQUIRED)
  add_executable(bench rivals.cpp)
  target_compile_features(bench PRIVATE cxx_std_17)
  target_link_libraries(bench PRIVATE bench_parts test_support PkgConfig::GEOM CGAL::CGAL)
endif()
