#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const double ROUND_SECONDS = 0.03;

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_round(work *job, void *subject, double seconds) {
    const clockid_t clock = seconds > 0 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    const double start = now(clock);
    int calls = 0;
    do {
        job(subject);
        calls++;
    } while (now(clock) - start < seconds);
    return (now(clock) - start) / calls;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_value);
    return values[lround(share * (double)(count - 1))];
}

static struct timing alternate(work *first, work *second, void *subject, double round_seconds) {
    double times[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        times[0][round] = time_round(first, subject, round_seconds);
        times[1][round] = time_round(second, subject, round_seconds);
    }
    return (struct timing){percentile(times[0], ROUNDS, 0.5), percentile(times[1], ROUNDS, 0.5)};
}

struct timing time_both(work *first, work *second, void *subject) {
    return alternate(first, second, subject, ROUND_SECONDS);
}

struct timing time_rounds(work *first, work *second, void *subject) {
    return alternate(first, second, subject, 0);
}

struct duration duration(double seconds) {
    static const char *const UNITS[] = {"ns", "µs", "ms", "s"};
    double value = seconds * 1e9;
    int unit = 0;
    for (; unit < 3 && fabs(value) >= 999.5; unit++) {
        value /= 1000;
    }
    struct duration result;
    snprintf(result.text, sizeof result.text, "%.3g %s", value, UNITS[unit]);
    return result;
}

const char *verdict(bool met) {
    return met ? "met" : "MISSED";
}

void give_up(const char *why) {
    fprintf(stderr, "bench: %s\n", why);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    insist(memory, "out of memory");
    return memory;
}
