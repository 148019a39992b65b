# cmake -DSCRATCH=FOLDER -P samples.cmake
# Runs check.cmake on small trees, to show that it finds each kind of fault and invents none.
cmake_minimum_required(VERSION 3.16)

# expect(VERDICT FILE[=INCLUDED]...), where VERDICT is "clean" or part of the complaint.
function(expect verdict)
  file(REMOVE_RECURSE ${SCRATCH}/module-samples)
  foreach(entry ${ARGN})
    string(REGEX MATCH "^([^=]+)=?(.*)" entry ${entry})
    set(file ${SCRATCH}/module-samples/${CMAKE_MATCH_1})
    set(included "${CMAKE_MATCH_2}")
    file(APPEND ${file} "#include <stdio.h>\n")
    if(included MATCHES "^<")
      file(APPEND ${file} "#include ${included}\n")
    elseif(included)
      file(APPEND ${file} "#  include \"${included}\" /* why */\n")
    endif()
  endforeach()
  execute_process(COMMAND ${CMAKE_COMMAND} -DSRC=${SCRATCH}/module-samples
                          -P ${CMAKE_CURRENT_LIST_DIR}/check.cmake
                  RESULT_VARIABLE failed ERROR_VARIABLE complaint)
  if(NOT failed)
    set(complaint clean)
  endif()
  string(FIND "${complaint}" "${verdict}" at)
  if(at LESS 0)
    message(SEND_ERROR "For ${ARGN}, expected \"${verdict}\", and got: ${complaint}")
  endif()
endfunction()

expect(clean sim/a.c=a.h sim/a.h=b.h sim/a.c=c.h sim/b.h=d.h sim/c.h=d.h sim/d.h=generated.h)
expect(clean main.c=a.h app/a.h=b.h ui/b.h=c.h editor/c.h=d.h io/d.h=e.h platform/e.h=f.h base/f.h)
expect(clean sim/plan.c=plan.h sim/plan.h=<keel/plan.h> keel/plan.c=<keel/plan.h>
       keel/include/keel/plan.h)
expect(clean view/a.c=text.h view/gfx/text.h io/text.h sim/b.c=words.h base/words.h app/words.h)

expect("sim/a -> sim/b -> sim/a" sim/a.c=b.h sim/a.h sim/b.c=a.h sim/b.h)
expect("app/a -> app/b -> app/c -> app/a" app/a.h=b.h app/b.c=c.h app/b.h app/c.c=a.h app/c.h)
expect("view/gfx/a -> view/layers/b -> view/gfx/a" view/gfx/a.h=b.h view/layers/b.c=../gfx/a.h
       view/layers/b.h)
expect("keel/b -> keel/a" keel/a.c=b.h keel/b.h=<keel/a.h> keel/include/keel/a.h)

expect("sim may not use platform" sim/a.c=b.h platform/b.h)
expect("view may not use io" view/gfx/a.c=../../io/b.h io/b.h)
expect("editor may not use view" editor/a.c=camera/b.h view/camera/b.h)
expect("ui may not use app" ui/a.c=b.h app/b.h)
expect("keel may not use base" keel/a.c=b.h base/b.h)
expect("base may not use keel" base/a.c=<keel/b.h> keel/include/keel/b.h)
expect("extra/a.c is in no known layer" extra/a.c)
expect("no sources")
expect("keel.c does not include fit/b.c" keel/keel.c=fit/a.c keel/fit/a.c keel/fit/b.c)
