/* The screen is cut into level strips, at each corner of the outline. Within a strip the edges are
 * sorted from left to right, and each span that they wind round is one quadrilateral. */
#include "island_fill.h"

/* An outline that zigzags across the near plane gains a corner for every second one. */
enum { MAX_FILL_CORNERS = 3 * MAX_ISLAND_POINTS / 2 + 2, FILL_ROWS = 512, TALLEST_STRIP = 8 };

struct crossing {
    float middle, top, bottom; /* x, at those heights in the strip */
    int winding;
};

/* Too large for a browser's stack. */
static vec2s corners[MAX_FILL_CORNERS];
static struct crossing crossings[MAX_FILL_CORNERS];

/* What is behind the near plane is replaced by its way along that plane. */
static size_t project_outline(const struct lens *lens, const struct island *island) {
    size_t count = 0;
    struct clip_point last = lens_clip(lens, keel_to_ground(island->points[island->count - 1]));
    for (size_t i = 0; i < island->count; i++) {
        const struct clip_point next = lens_clip(lens, keel_to_ground(island->points[i]));
        if ((last.w < NEAR_PLANE) != (next.w < NEAR_PLANE)) {
            const double share = (NEAR_PLANE - last.w) / (next.w - last.w);
            corners[count++] = lens_screen(
                lens, (struct clip_point){last.x + share * (next.x - last.x),
                                          last.y + share * (next.y - last.y), NEAR_PLANE});
        }
        if (next.w >= NEAR_PLANE) {
            corners[count++] = lens_screen(lens, next);
        }
        last = next;
    }
    return count;
}

static int leftmost_first(const void *left, const void *right) {
    const struct crossing *a = left;
    const struct crossing *b = right;
    return (a->middle > b->middle) - (a->middle < b->middle);
}

static float x_at(vec2s a, vec2s b, float y, SDL_FRect view) {
    const double share = SDL_clamp(((double)y - a.y) / ((double)b.y - a.y), 0, 1);
    return (float)SDL_clamp(a.x + share * ((double)b.x - a.x), view.x - view.w,
                            view.x + 2 * view.w);
}

static void fill_strip(const struct pen *pen, size_t count, float top, float bottom,
                       SDL_Color color) {
    const SDL_FRect view = pen->lens.viewport;
    const float middle = (top + bottom) / 2;
    size_t found = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const vec2s a = corners[before];
        const vec2s b = corners[i];
        if ((a.y < middle) != (b.y < middle)) {
            crossings[found++] = (struct crossing){x_at(a, b, middle, view), x_at(a, b, top, view),
                                                   x_at(a, b, bottom, view), a.y < middle ? 1 : -1};
        }
    }
    SDL_qsort(crossings, found, sizeof *crossings, leftmost_first);
    const struct crossing *left = crossings;
    int winding = 0;
    for (size_t i = 0; i < found; i++) {
        const struct crossing *right = &crossings[i];
        winding += right->winding;
        /* A gap too thin to see would only cost triangles. */
        if (winding == 0 && (i + 1 == found || right[1].middle - right->middle > 1)) {
            canvas_fill(pen->canvas,
                        (vec2s[]){xy(left->top, top), xy(right->top, top),
                                  xy(right->bottom, bottom), xy(left->bottom, bottom)},
                        (SDL_Color[]){color, color, color, color}, 4);
            left = right + 1;
        }
    }
}

void island_fill(const struct pen *pen, const struct island *island, SDL_Color color) {
    const SDL_FRect view = pen->lens.viewport;
    const size_t count = project_outline(&pen->lens, island);
    const float row_height = fmaxf(view.h / FILL_ROWS, 2);
    const int rows = (int)ceilf(view.h / row_height);
    bool has_corner[FILL_ROWS + 2] = {false};
    int first = rows;
    int last = 0;
    for (size_t i = 0; i < count; i++) {
        const int row =
            (int)roundf(glm_clamp((corners[i].y - view.y) / row_height, 0, (float)rows));
        has_corner[row] = true;
        first = SDL_min(first, row);
        last = SDL_max(last, row);
    }
    for (int row = first + 1, top = first; row <= last; row++) {
        if (has_corner[row] || row - top == TALLEST_STRIP) {
            fill_strip(pen, count, view.y + (float)top * row_height,
                       view.y + (float)row * row_height, color);
            top = row;
        }
    }
}
