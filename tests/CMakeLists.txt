find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_compile_definitions(_XOPEN_SOURCE=700 SOURCE_DIR="${PROJECT_SOURCE_DIR}")
include_directories(support ${PROJECT_SOURCE_DIR}/src/keel/include)

function(add_unit_test name source)
  add_executable(${name} ${source} support/allocations.c support/reference.c)
  target_link_libraries(${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
  target_link_options(${name} PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

foreach(topic simplify curves route side fit errors)
  add_unit_test(keel_${topic} unit/keel_${topic}.c keel)
endforeach()
foreach(topic simplify route side)
  add_unit_test(keel_${topic}_portable unit/keel_${topic}.c keel_portable)
endforeach()
