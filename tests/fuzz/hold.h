/* What a fuzz target needs: its entry, and a way to stop at a broken promise. */
#ifndef TESTS_HOLD_H
#define TESTS_HOLD_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define HOLD(condition)                                                                            \
    ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
