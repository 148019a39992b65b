/* Counts, and can fail, the project's own calls to malloc, calloc and realloc. */
#ifndef TESTS_ALLOCATIONS_H
#define TESTS_ALLOCATIONS_H

#include <stddef.h>

size_t allocations_made(void);
size_t allocated_bytes(void);

/* The next `successes` calls work, the one after fails, and later ones work again. */
void fail_allocation_after(size_t successes);
void stop_failing_allocations(void);

#endif
