find_path(KEEL_CGLM_INCLUDE_DIR cglm/types-struct.h DOC "The folder that holds cglm/")
if(NOT KEEL_CGLM_INCLUDE_DIR)
  set(keel_FOUND FALSE)
  set(keel_NOT_FOUND_MESSAGE
      "keel needs cglm's headers: install cglm, or set KEEL_CGLM_INCLUDE_DIR.")
elseif(NOT TARGET keel::keel)
  include("${CMAKE_CURRENT_LIST_DIR}/keel-targets.cmake")
  foreach(keel_target keel::keel keel::shared)
    if(TARGET ${keel_target})
      set_property(TARGET ${keel_target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES
                                                         "${KEEL_CGLM_INCLUDE_DIR}")
    endif()
  endforeach()
endif()
