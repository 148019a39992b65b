#include "id_table.h"

#include "problem.h"

#include <stdlib.h>
#include <string.h>

/* FNV-1a. */
static uint32_t hash_of(const char *id) {
    uint32_t hash = 2166136261U;
    for (; *id; id++) {
        hash = (hash ^ (unsigned char)*id) * 16777619U;
    }
    return hash;
}

size_t id_table_number(struct id_table *table, const char *id) {
    size_t slot = hash_of(id) % COUNT_OF(table->slots);
    for (; table->slots[slot] > 0; slot = (slot + 1) % COUNT_OF(table->slots)) {
        if (strcmp(table->ids[table->slots[slot] - 1], id) == 0) {
            return table->slots[slot] - 1U;
        }
    }
    const size_t size = strlen(id) + 1;
    char *copy = table->count < MAX_IDS ? malloc(size) : NULL;
    if (!copy) {
        return MAX_IDS;
    }
    table->ids[table->count++] = memcpy(copy, id, size);
    table->slots[slot] = (uint16_t)table->count;
    return table->count - 1;
}

void id_table_free(struct id_table *table) {
    while (table->count > 0) {
        free(table->ids[--table->count]);
    }
}
