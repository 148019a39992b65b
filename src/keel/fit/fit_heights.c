#include "fit_heights.h"

/* How far a cubic may pass its stroke's lowest or highest, as a share of the range between them. */
static const double OVERSHOOT = 0.02;

enum { HEIGHT_CHECKS = 32 };

void keel_internal_span_heights(const struct fit_span *span, const double *unknowns,
                                struct band_row *rows) {
    double t[MAX_SAMPLES];
    keel_internal_span_pair(span, unknowns, t);
    for (int i = 0; i < span->count; i++) {
        const struct shares share = shares_at(t[i]);
        const double slopes[BAND] = {[START_ANGLE] = share.start_handle * unknowns[START_LENGTH],
                                     [END_ANGLE] = -share.end_handle * unknowns[END_LENGTH]};
        band_add(rows, slopes, span->heights[i] - share.end * span->heights[span->count - 1], 1);
    }
    /* A slight pull towards level, for a curve whose pairing leaves a slope barely constrained. */
    rows[START_ANGLE].matrix[0] += 1e-3 * unknowns[START_LENGTH] * unknowns[START_LENGTH];
    rows[END_ANGLE].matrix[0] += 1e-3 * unknowns[END_LENGTH] * unknowns[END_LENGTH];
}

/* With level handles a cubic stays between its ends. So whatever lies beyond the range was lifted
 * there by a handle, and only the handles that lift that way are flattened. */
bool keel_internal_span_level(const struct fit_span *span, const double *unknowns,
                              double *start_slope, double *end_slope) {
    const double margin = OVERSHOOT * (span->highest - span->lowest);
    bool flattened = false;
    for (int i = 1; i < HEIGHT_CHECKS; i++) {
        const struct shares share = shares_at((double)i / HEIGHT_CHECKS);
        const double start = share.start_handle * unknowns[START_LENGTH] * *start_slope;
        const double end = -share.end_handle * unknowns[END_LENGTH] * *end_slope;
        const double height = share.end * span->heights[span->count - 1] + start + end;
        const double excess =
            height - clamped(height, span->lowest - margin, span->highest + margin);
        const double lift = (start * excess > 0 ? start : 0) + (end * excess > 0 ? end : 0);
        if (lift != 0) {
            const double kept = larger(1 - excess / lift, 0);
            *start_slope *= start * excess > 0 ? kept : 1;
            *end_slope *= end * excess > 0 ? kept : 1;
            flattened = true;
        }
    }
    return flattened;
}
