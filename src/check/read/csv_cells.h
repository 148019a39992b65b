/* One cell of a table: a column's name, a value, or a vector of them. */
#ifndef BROADSIDE_CSV_CELLS_H
#define BROADSIDE_CSV_CELLS_H

#include "csv_table.h"

void csv_name_column(struct table *table, const char *name);

/* For libcsv. The context is the table. */
void csv_take_cell(void *cell, size_t length, void *context);

#endif
