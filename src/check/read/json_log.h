/* A log that is JSON Lines, an array of objects, or a trace. */
#ifndef BROADSIDE_JSON_LOG_H
#define BROADSIDE_JSON_LOG_H

#include "log_input.h"
#include "row_builder.h"

bool json_log_read(struct log_input *input, struct row_builder *builder);

#endif
