/* Arrays that grow. */
#ifndef BROADSIDE_ARRAYS_H
#define BROADSIDE_ARRAYS_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for `count` items; what is new is zeroed. False, with no change, when out of memory.
 */
#define RESERVE(items, capacity, count)                                                            \
    ((count) <= (capacity) ||                                                                      \
     array_grow((void *)&(items), &(capacity), count, sizeof(__typeof__(*(items)))))

static inline bool array_grow(void *pointer, size_t *capacity, size_t count, size_t each) {
    char *items = NULL;
    memcpy((void *)&items, pointer, sizeof items);
    count += count / 2;
    items = realloc(items, count * each);
    if (items) {
        memset(items + *capacity * each, 0, (count - *capacity) * each);
        memcpy(pointer, (void *)&items, sizeof items);
        *capacity = count;
    }
    return items;
}

#endif
