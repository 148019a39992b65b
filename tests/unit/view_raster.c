/* The rasteriser against barycentric coordinates, pixel by pixel. */
#include "check.h"
#include "picture.h"
#include "samples.h"

enum { SIDE = 64, GROUND = 40 };

static struct canvas canvas;
static uint64_t seed = 7;

static void begin(float scale) {
    struct problem problem;
    require(canvas_begin(&canvas, scale, &problem), "no canvas");
    canvas.background = (SDL_Color){GROUND, GROUND, GROUND, 255};
}

static int green_at(const SDL_Surface *picture, int x, int y) {
    return (int)(((const Uint32 *)picture->pixels)[y * (picture->pitch / 4) + x] >> 8 & 0xff);
}

static double cross(SDL_FPoint a, SDL_FPoint b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

/* Each of the four texels round the place counts by how near it is. */
static double coverage_at(double u, double v) {
    const int side = canvas.atlas->side;
    const double x = u * side - 0.5;
    const double y = v * side - 0.5;
    double sum = 0;
    for (int row = (int)y; row < (int)y + 2; row++) {
        for (int column = (int)x; column < (int)x + 2; column++) {
            sum += canvas.atlas->coverage[row * side + column] * (1 - fabs(column - x)) *
                   (1 - fabs(row - y));
        }
    }
    return sum / 255;
}

/* Below 0 for a pixel whose centre is too near an edge to say. */
static double expected_green(double x, double y) {
    double green = GROUND;
    for (const SDL_Vertex *c = canvas.vertices; c < canvas.vertices + canvas.count; c += 3) {
        const double whole = cross(c[1].position, c[2].position, c->position.x, c->position.y);
        double least = 1, own = 0, alpha = 0, u = 0, v = 0;
        for (int k = 0; k < 3; k++) {
            const double share =
                cross(c[(k + 1) % 3].position, c[(k + 2) % 3].position, x, y) / whole;
            least = fmin(least, share);
            own += share * c[k].color.g;
            alpha += share * c[k].color.a / 255;
            u += share * c[k].tex_coord.x;
            v += share * c[k].tex_coord.y;
        }
        if (fabs(least) < 1e-4) {
            return -1;
        }
        if (least > 0) {
            green += (own - green) * alpha * (c->tex_coord.x > 0 ? coverage_at(u, v) : 1);
        }
    }
    return green;
}

static void assert_drawn_as_expected(void) {
    SDL_Surface *picture = picture_draw(&canvas, SIDE, SIDE);
    require(picture, "out of memory");
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double expected = expected_green(x + 0.5, y + 0.5);
            if (expected >= 0) {
                assert_near(green_at(picture, x, y), expected, 3);
            }
        }
    }
    SDL_FreeSurface(picture);
}

static vec2s any_place(void) {
    return xy((float)random_between(&seed, -20, SIDE + 20),
              (float)random_between(&seed, -20, SIDE + 20));
}

static SDL_Color any_color(bool same_hue, bool opaque) {
    return (SDL_Color){0, (Uint8)(same_hue ? 220 : random_between(&seed, 0, 255)), 0,
                       (Uint8)(opaque ? 255 : random_between(&seed, 0, 255))};
}

TEST(each_kind_of_shape_is_drawn_as_its_corners_say) {
    for (int round = 0; round < 96; round++) {
        const SDL_Color colors[] = {any_color(round & 1, round & 2),
                                    any_color(round & 1, round & 2),
                                    any_color(round & 1, round & 2)};
        begin(1);
        struct trail trail = {&canvas, 5, colors[0]};
        switch (round / 4 % 4) {
        case 0:
            canvas_fill(&canvas, (vec2s[]){any_place(), any_place(), any_place()}, colors, 3);
            break;
        case 1:
            canvas_gradient(&canvas, rect_around(any_place(), 30), colors[0], colors[1]);
            break;
        case 2:
            canvas_rounded(&canvas, rect_around(any_place(), 25), 12, colors[0]);
            break;
        default:
            trail_to(&trail, any_place());
            trail_to(&trail, any_place());
            trail.color = colors[1];
            trail_end(&trail);
            break;
        }
        assert_drawn_as_expected();
    }
    canvas_free(&canvas);
}

TEST(a_hairline_has_one_pixel_for_each_step_to_its_end) {
    enum { LENGTH = 1500 };
    static const vec2s WAYS[] = {{{1, 0}}, {{-1, 0}}, {{0, 1}}, {{1, -1}}, {{-1, -1}}};
    const SDL_Color white = {255, 255, 255, 255};
    for (size_t i = 0; i < LENGTH_OF(WAYS); i++) {
        /* Only its thin end is in the picture, from the edge to the middle. */
        const vec2s end = xy(SIDE / 2.0f + 0.3f, SIDE / 2.0f + 0.13f);
        begin(1);
        canvas_hairline(&canvas, xy_step(end, WAYS[i], -LENGTH), end, white, white);
        SDL_Surface *picture = picture_draw(&canvas, SIDE, SIDE);
        require(picture, "out of memory");
        int lit = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            lit += green_at(picture, pixel % SIDE, pixel / SIDE) == 255;
        }
        SDL_FreeSurface(picture);
        assert_near(lit, SIDE / 2.0, 1);
    }
    canvas_free(&canvas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_shape_is_drawn_as_its_corners_say),
        cmocka_unit_test(a_hairline_has_one_pixel_for_each_step_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
