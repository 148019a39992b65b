# The sources here serve every system, and each folder adds what one system does its own way. A
# browser has POSIX's files, in memory.
if(WIN32)
  set(systems windows)
elseif(EMSCRIPTEN)
  set(systems posix web)
else()
  set(systems posix)
endif()
list(TRANSFORM systems APPEND /*.c)
file(GLOB sources CONFIGURE_DEPENDS *.c ${systems})

add_library(broadside_platform STATIC ${sources})
target_include_directories(broadside_platform PUBLIC .)
target_link_libraries(broadside_platform PUBLIC broadside_base)
