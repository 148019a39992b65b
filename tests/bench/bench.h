/* Timing and tables. Every figure is a ratio of two things timed in turn, in one run. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <stdbool.h>
#include <stddef.h>

typedef void work(void *subject);

struct timing {
    double first, second; /* seconds for one call */
};

enum { ROUNDS = 21 };

/* The median of rounds that alternate between the two. */
struct timing time_both(work *first, work *second, void *subject);

/* The same in processor time, with one call to a round: for work that changes its subject. */
struct timing time_rounds(work *first, work *second, void *subject);

/* Sorts `values`. */
double percentile(double *values, size_t count, double share);

/* A figure with its unit. */
struct duration {
    char text[24];
};
struct duration duration(double seconds);

const char *verdict(bool met);

/* Ends the run, since no timing means anything after a wrong answer. */
_Noreturn void give_up(const char *why);
#define insist(condition, why) ((condition) ? (void)0 : give_up(why))

void *allocate(size_t count, size_t size);

#endif
