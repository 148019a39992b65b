/* A log that is a table. */
#ifndef BROADSIDE_CSV_LOG_H
#define BROADSIDE_CSV_LOG_H

#include "log_input.h"
#include "row_builder.h"

bool csv_log_read(struct log_input *input, struct row_builder *builder);

#endif
