#include "controls.h"

#include "edits.h"
#include "panel.h"
#include "scene_file.h"

#include <stdlib.h>
#include <string.h>

/* The share of a slider's travel that stands for its value below the scale, if it has one. */
static const double NOTCH = 0.05;

/* A slider covers the useful part of a range. Typing reaches the rest. */
struct scale {
    double least, most;
    enum { EVEN, LOGARITHMIC } spacing;
    bool has_notch;
    double notch;
};

static struct scale scale_of(const struct app *app, int control) {
    const double size = app->plan.size > 0 ? app->plan.size : 100;
    switch (control) {
    case FIELD_MAX_WAYPOINTS:
        return (struct scale){2, MOST_WAYPOINTS, LOGARITHMIC};
    case FIELD_TOLERANCE:
        return (struct scale){size / 2000, size / 2, LOGARITHMIC, true, 0};
    case FIELD_TANGENT_SIZE:
        return (struct scale){0, size * 0.6, EVEN, true, SETTING_NULL};
    case FIELD_SPEED:
        return (struct scale){1, 500, LOGARITHMIC};
    case FIELD_CROWD:
        return (struct scale){10, MOST_CROWD, LOGARITHMIC, true, 0};
    case FIELD_ARC:
        return (struct scale){1, 180, EVEN};
    case FIELD_RANGE:
        return (struct scale){5, 2000, LOGARITHMIC};
    case FIELD_RELOAD:
        return (struct scale){0.05, 10, LOGARITHMIC};
    default: {
        const double reach = app->director.span / 2;
        return (struct scale){-reach / 3, reach, EVEN};
    }
    }
}

double control_value(const struct app *app, int control) {
    if (control != CONTROL_HEIGHT) {
        return field_get(&app->scene, (enum field)control);
    }
    return app->selected.kind == THING_NONE ? 0 : thing_position(app, app->selected).y;
}

float control_share(const struct app *app, int control) {
    const struct scale scale = scale_of(app, control);
    const double value = control_value(app, control);
    if (scale.has_notch && value == scale.notch) {
        return 0;
    }
    const double held = SDL_clamp(value, scale.least, scale.most);
    const double share = scale.spacing == EVEN
                             ? (held - scale.least) / (scale.most - scale.least)
                             : log(held / scale.least) / log(scale.most / scale.least);
    return (float)(scale.has_notch ? NOTCH + share * (1 - NOTCH) : share);
}

/* To the second significant figure of `magnitude`. */
static double rounded(double value, double magnitude) {
    const double exponent = floor(log10(magnitude)) - 1;
    /* Dividing by a whole power of ten gives the double that the decimal stands for. */
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

static double value_at(const struct app *app, int control, double share) {
    const struct scale scale = scale_of(app, control);
    if (scale.has_notch && share < NOTCH * 0.6) {
        return scale.notch;
    }
    share = scale.has_notch ? (share - NOTCH) / (1 - NOTCH) : share;
    share = SDL_clamp(share, 0, 1);
    const double value = scale.spacing == EVEN ? scale.least + share * (scale.most - scale.least)
                                               : scale.least * pow(scale.most / scale.least, share);
    if (control == FIELD_MAX_WAYPOINTS || control == FIELD_ARC) {
        return round(value);
    }
    if (control == CONTROL_HEIGHT && fabs(value) < scale.most / 40) {
        return 0;
    }
    return rounded(value, scale.spacing == EVEN ? scale.most / 2 : value);
}

void control_drag(struct app *app, const struct widget *widget, vec2s to) {
    const SDL_FRect box = widget->box;
    const int control = widget->command.which;
    if (widget->kind == WIDGET_SLIDER) {
        const double value = value_at(app, control, (to.x - box.x - 4) / (box.w - 8));
        command_run(app, (struct command){DO_SET, control, value});
    } else if (widget->kind == WIDGET_TRACK) {
        app_settle(app);
        app_seek(app, timeline_tick(&app->timeline, (to.x - box.x) / box.w));
    } else {
        app->scroll = panel_overflow(app) * (to.y - box.y - widget->extent / 2) /
                      fmaxf(box.h - widget->extent, 1);
    }
}

static void reset(struct app *app, int control) {
    const struct scene defaults = scene_default();
    const double value = control == CONTROL_HEIGHT ? 0 : field_get(&defaults, (enum field)control);
    command_run(app, (struct command){DO_SET, control, value});
}

void control_press(struct app *app, const struct widget *widget) {
    const bool is_number = widget->kind == WIDGET_SLIDER || widget->kind == WIDGET_VALUE;
    if (app->gesture.button == SDL_BUTTON_RIGHT && is_number) {
        reset(app, widget->command.which);
    }
    if (app->gesture.button != SDL_BUTTON_LEFT) {
        return;
    }
    /* The next scene on offer takes the last one's place, and a double click must spare it. */
    const bool discards_again = app->gesture.repeats && widget->command.action == DO_DISCARD;
    if (widget->kind == WIDGET_VALUE) {
        app->typing = (struct typing){true, widget->command.which};
    } else if (is_number || widget->kind == WIDGET_TRACK || widget->kind == WIDGET_SCROLLBAR) {
        app->gesture.kind = GESTURE_WIDGET;
        app->gesture.widget = *widget;
        control_drag(app, widget, app->pointer);
    } else if (!discards_again) {
        command_run(app, widget->command);
    }
}

void typing_add(struct app *app, const char *text) {
    const size_t length = strlen(app->typing.text);
    SDL_utf8strlcpy(app->typing.text + length, text, sizeof app->typing.text - length);
}

static bool parse_height(const char *text, double *value, struct problem *problem) {
    *value = typed_number(text);
    return fabs(*value) <= WORLD_LIMIT ||
           FAIL(problem, "height: must be a number within ±1e6, not \"%s\"", text);
}

/* The boxes show units, so people type them. */
static void drop_unit(char *text) {
    static const char *const UNITS[] = {"m", "m/s", "s", "°", ""};
    char *end = NULL;
    (void)strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(UNITS) && end != text; i++) {
        if (strcmp(end + strspn(end, " "), UNITS[i]) == 0) {
            *end = '\0';
        }
    }
}

void typing_finish(struct app *app) {
    struct typing typing = app->typing;
    drop_unit(typing.text);
    struct problem problem;
    double value = 0;
    app->typing.active = false;
    if (!typing.active || !typing.text[0]) {
        return;
    }
    if (typing.control == CONTROL_HEIGHT
            ? parse_height(typing.text, &value, &problem)
            : scene_parse_setting((enum field)typing.control, typing.text, &value, &problem)) {
        command_run(app, (struct command){DO_SET, typing.control, value});
    } else {
        app_say(app, "%s", problem.text);
    }
}

void typing_key(struct app *app, SDL_Keycode key) {
    char *text = app->typing.text;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_TAB) {
        typing_finish(app);
    } else if (key == SDLK_ESCAPE) {
        app->typing.active = false;
    } else if (key == SDLK_BACKSPACE && text[0]) {
        /* A copy that is a byte short ends before the last whole character. */
        const struct typing before = app->typing;
        SDL_utf8strlcpy(text, before.text, strlen(before.text));
    }
}
