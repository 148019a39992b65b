/* De Casteljau's rows, closing in on the unit being tuned. */
#include "evidence.h"
#include "layers.h"

/* More rows than this are thinned, or they would be one solid patch. */
enum { MAX_ROWS_DRAWN = 16 };

void draw_construction(const struct draw_context *context) {
    static struct construction construction; /* too large for a browser's stack */
    if (!construction_at(context->plan, context->motion, &construction)) {
        return;
    }
    const size_t count = context->plan->keel->waypoint_count;
    const size_t every = (count - 1) / MAX_ROWS_DRAWN + 1;
    const vec3s *row = construction.rows;
    for (size_t length = count - 1; length >= 2; row += length--) {
        if ((length - 2) % every != 0) {
            continue;
        }
        const float depth = 1 - (float)(length - 2) / (float)(count - 2);
        const SDL_Color color = color_mix(COLOR_HANDLE, COLOR_WAYPOINT, depth);
        pen_polyline(context->pen, row, length, 1, faded(color, 0.3f + 0.55f * depth));
        for (size_t i = 0; i < length && (count <= 8 || length <= 4); i++) {
            pen_dot(context->pen, row[i], 2.5f, color);
        }
    }
    labels_add_legend(context->labels, COLOR_HANDLE,
                      phrase("De Casteljau, degree %zu, at t = %.3f", count - 1, construction.t));
}
