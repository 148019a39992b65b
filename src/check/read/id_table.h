/* Numbers a log's ids from 0, in the order that they first appear. */
#ifndef BROADSIDE_ID_TABLE_H
#define BROADSIDE_ID_TABLE_H

#include "log_row.h"

/* Starts zeroed. */
struct id_table {
    uint16_t slots[2 * MAX_IDS]; /* an id's number plus one, or 0 */
    char *ids[MAX_IDS];
    size_t count;
};

/* MAX_IDS if the table is full, or memory has run out. */
size_t id_table_number(struct id_table *table, const char *id);
void id_table_free(struct id_table *table);

#endif
