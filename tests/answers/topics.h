/* Each topic of docs/known-answers.json is a list of cases, with their inputs and results. */
#ifndef ANSWERS_TOPICS_H
#define ANSWERS_TOPICS_H

#include "model.h"

#include <jansson.h>

json_t *simplify_answers(void);
json_t *route_answers(void);
json_t *side_answers(void);
json_t *plan_answers(void);
json_t *survey_answers(void);
json_t *turn_answers(void);
json_t *passage_answers(void);
json_t *battery_answers(void);
json_t *steady_intercept_answers(void);
json_t *passage_intercept_answers(void);
json_t *mount_answers(void);
json_t *line_answers(void);
json_t *game_answers(void);

#endif
