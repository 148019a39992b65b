#include "allocations.h"

#include <stdbool.h>
#include <stdint.h>

static size_t made, bytes;
static size_t failing = SIZE_MAX;

size_t allocations_made(void) {
    return made;
}

size_t allocated_bytes(void) {
    return bytes;
}

void fail_allocation_after(size_t successes) {
    failing = made + successes;
}

void stop_failing_allocations(void) {
    failing = SIZE_MAX;
}

static bool permit(size_t size) {
    bytes += size;
    return made++ != failing;
}

#ifdef __APPLE__
/* Apple's linker has no --wrap. It needs none: a program's own malloc serves that program alone. */
#include <malloc/malloc.h>
#define real_malloc(size) malloc_zone_malloc(malloc_default_zone(), size)
#define real_calloc(count, size) malloc_zone_calloc(malloc_default_zone(), count, size)
#define real_realloc(block, size) malloc_zone_realloc(malloc_default_zone(), block, size)
#define IN_PLACE_OF(name) __asm__("_" name)
#else
/* The linker's --wrap gives the symbol names. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
#define IN_PLACE_OF(name) __asm__("__wrap_" name)
#endif

void *counted_malloc(size_t size) IN_PLACE_OF("malloc");
void *counted_calloc(size_t count, size_t size) IN_PLACE_OF("calloc");
void *counted_realloc(void *block, size_t size) IN_PLACE_OF("realloc");

void *counted_malloc(size_t size) {
    return permit(size) ? real_malloc(size) : NULL;
}

void *counted_calloc(size_t count, size_t size) {
    return permit(count * size) ? real_calloc(count, size) : NULL;
}

void *counted_realloc(void *block, size_t size) {
    return permit(size) ? real_realloc(block, size) : NULL;
}
