/* Shells in flight, and where they land. This lies under the ships and markers, and hides none. */
#include "gun_model.h"
#include "layers.h"

/* With a very short reload, only this many of the latest landings show. */
enum { MAX_LANDINGS = 6, SPARKS = 10 };

static const float HIT_SECONDS = 0.7f;
static const float TRAIL_SECONDS = 0.07f;

/* In metres, between neighbouring balls as they leave. They close up on the way. */
static const float BALL_SPACING = 0.16f * (float)HULL_LENGTH;

/* In metres along the way, so that the balls don't merge into a bar. Their mean is the shell. */
static const float STAGGER[GUNS_PER_SIDE] = {0.4f, -1.1f, 1.1f, -0.4f};

static SDL_Color flame_of(const struct scene *scene, const struct salvo *salvo) {
    return is_ship(scene, salvo->unit) ? COLOR_FLAME : HEX(0xFF8F8F);
}

static void draw_flight(const struct draw_context *context, const struct shell *shell) {
    const struct salvo *salvo = &shell->salvo;
    const float share = (float)shell->share;
    const vec3s way = glms_vec3_normalize(glms_vec3_sub(salvo->shot.aim, salvo->from));
    const vec3s tail =
        glms_vec3_lerp(shell->position, salvo->from, fminf(TRAIL_SECONDS / (float)shell->age, 1));
    const SDL_Color flame = flame_of(context->scene, salvo);
    if (!is_drawn_as_battery(&context->world->planned->units[salvo->unit]->mounts[salvo->mount])) {
        pen_fading_line(context->pen, shell->position, tail, 2.8f, faded(flame, 0.8f));
        pen_dot(context->pen, shell->position, 3.8f, color_mix(flame, COLOR_SPARK, 0.6f));
        return;
    }
    vec3s balls[GUNS_PER_SIDE];
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        const float aside =
            ((float)gun - (GUNS_PER_SIDE - 1) / 2.0f) * BALL_SPACING * (1 - 0.55f * share);
        const vec3s offset =
            xyz_step(glms_vec3_scale(salvo->hull.heading, aside), way, STAGGER[gun]);
        balls[gun] = glms_vec3_add(shell->position, offset);
        pen_fading_line(context->pen, balls[gun], glms_vec3_add(tail, offset), 1.8f,
                        faded(flame, 0.6f));
    }
    for (int gun = 0; gun < GUNS_PER_SIDE; gun++) {
        pen_dot(context->pen, balls[gun], 2.8f,
                is_ship(context->scene, salvo->unit) ? COLOR_SPARK : flame);
    }
}

/* Sparks, which fly out from beyond the target's marker. */
static void draw_hit(const struct draw_context *context, const struct shell *shell, float age,
                     bool glows) {
    vec2s at;
    if (age >= 1 || !lens_project(context->lens, shell->salvo.shot.aim, &at)) {
        return;
    }
    const float life = 1 - age;
    const float reach = TARGET_RADIUS + 12 + 22 * sqrtf(age);
    if (glows) {
        canvas_glow(context->canvas, at, 1.5f * reach,
                    faded(flame_of(context->scene, &shell->salvo), 0.55f * life * life));
    }
    for (int i = 0; i < SPARKS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / SPARKS + (float)(shell->salvo.tick % 7);
        const float far = reach * (i % 2 ? 1 : 0.85f);
        canvas_line(context->canvas, xy_around(at, far - 9 * life, angle),
                    xy_around(at, far, angle), 1.6f,
                    faded(flame_of(context->scene, &shell->salvo), life));
    }
}

static void draw_splash(const struct draw_context *context, const struct shell *shell, float age) {
    const vec3s place = shell->salvo.shot.aim;
    const float zoom = lens_zoom_at(context->lens, place);
    const float size = fmaxf((float)HIT_RADIUS, 16 / zoom);
    const float life = 1 - age;
    pen_glow(context->pen, place, size * zoom * (0.6f + age), faded(COLOR_FOAM, powf(life, 4)));
    pen_circle(context->pen, place, size * (0.2f + sqrtf(age)), 1.5f,
               faded(COLOR_FOAM, 0.7f * life));
    pen_circle(context->pen, place, size * 0.75f * age, 1.2f, faded(COLOR_FOAM, 0.5f * life));
}

void draw_shells(const struct draw_context *context) {
    int landings = 0;
    for (size_t i = 0; i < context->moment->shell_count; i++) {
        const struct shell *shell = &context->moment->shells[i];
        const float since = (float)fmax(shell->age - shell->salvo.shot.flight, 0);
        if (!shell->landed) {
            draw_flight(context, shell);
        } else if (landings++ >= MAX_LANDINGS) {
            continue;
        } else if (shell->hit) {
            draw_hit(context, shell, since / HIT_SECONDS, landings == 1);
        } else {
            draw_splash(context, shell, fminf(since / (float)SPLASH_SECONDS, 1));
        }
        if (shell->landed && !shell->hit && landings == 1) {
            label_point(context, shell->salvo.shot.aim, 16, RANK_MINOR, COLOR_FOAM,
                        phrase("miss: %s m", figure(shell->miss).text));
        }
    }
}
