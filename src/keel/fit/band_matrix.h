/* Normal equations of a least-squares problem in which each residual touches four unknowns in a
 * row, as one cubic touches its two angles and two handle lengths. */
#ifndef KEEL_BAND_MATRIX_H
#define KEEL_BAND_MATRIX_H

#include "../core/internal.h"

enum { BAND = 4 };

struct band_row {
    double matrix[BAND]; /* the diagonal entry, then those to its right */
    double rhs;
};

/* Adds weight * (slopes . x - goal)² to what is minimised, for the four unknowns from `rows` on. */
static inline void band_add(struct band_row *rows, const double slopes[BAND], double goal,
                            double weight) {
    for (int i = 0; i < BAND; i++) {
        const double scaled = weight * slopes[i];
        for (int j = i; j < BAND; j++) {
            rows[i].matrix[j - i] += scaled * slopes[j];
        }
        rows[i].rhs += scaled * goal;
    }
}

/* Leaves the solution in each row's rhs. An unknown that nothing constrains becomes 0. */
static inline void band_solve(struct band_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 1; j < BAND && i + j < count && rows[i].matrix[0] > 0; j++) {
            const double factor = rows[i].matrix[j] / rows[i].matrix[0];
            for (size_t k = j; k < BAND; k++) {
                rows[i + j].matrix[k - j] -= factor * rows[i].matrix[k];
            }
            rows[i + j].rhs -= factor * rows[i].rhs;
        }
    }
    for (size_t i = count; i-- > 0;) {
        for (size_t j = 1; j < BAND && i + j < count; j++) {
            rows[i].rhs -= rows[i].matrix[j] * rows[i + j].rhs;
        }
        const double solution = rows[i].matrix[0] > 0 ? rows[i].rhs / rows[i].matrix[0] : 0;
        rows[i].rhs = isfinite(solution) ? solution : 0;
    }
}

#endif
