# The sources here serve every system, and each folder adds what one system does its own way.
if(WIN32)
  set(patterns windows/*.c)
elseif(EMSCRIPTEN)
  # A browser has POSIX's files, in memory, to read from.
  set(patterns web/*.c posix/reading.c)
else()
  set(patterns posix/*.c)
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c ${patterns})

add_library(broadside_platform STATIC ${sources})
target_include_directories(broadside_platform PUBLIC .)
target_link_libraries(broadside_platform PUBLIC broadside_base)
