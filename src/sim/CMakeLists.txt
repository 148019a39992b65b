add_library(broadside_sim STATIC compare.c crowd.c fields.c plan.c problem.c scene.c turns.c
                                 voyage.c)
target_include_directories(broadside_sim PUBLIC .)
target_link_libraries(broadside_sim PUBLIC keel)
