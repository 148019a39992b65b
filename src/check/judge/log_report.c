#include "log_report.h"

#include <stdlib.h>

enum { NAMED_UNITS = 3 };

void log_report_free(struct log_report *report) {
    free(report->units);
    *report = (struct log_report){0};
}

/* By insertion, since C11's qsort is neither stable nor able to take the report along. */
void log_report_rank_units(const struct log_report *report, uint16_t order[MAX_IDS]) {
    for (size_t i = 0; i < report->unit_count; i++) {
        size_t place = i;
        for (;
             place > 0 && report->units[order[place - 1]].wrong_rows < report->units[i].wrong_rows;
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = (uint16_t)i;
    }
}

const char *const FINDING_NAMES[] = {"side", "not_finite", "off_route", "pace", "heading", NULL};
const char *const MISTAKE_NAMES[] = {
    "mirrored",        "tutorial",           "ignores_heading", "late",
    "even_steps",      "dot_product",        "not_relative",    "angle_wrap",
    "swapped_sin_cos", "degrees_as_radians", "dead_band",       NULL};
const char *const HEADING_NAMES[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW", NULL};
const char *const QUADRANT_NAMES[] = {"NE", "SE", "SW", "NW", NULL};

_Static_assert(COUNT_OF(MISTAKE_NAMES) == MISTAKE_COUNT + 1, "each mistake has its name");

static struct problem flat_game_words(const struct log_report *report) {
    if (report->frame.axes == AXES_UNREAL) {
        return in_words("little moves or points along x, and z was taken for height; see that the "
                        "axes are the game's");
    }
    return in_words("little moves or points along z, and y was taken for height; for a 2D game, %s",
                    report->in_window
                        ? "choose Unity 2D or Godot 2D as its engine"
                        : "give --axes unity2d or screen, and for Unreal, --axes unreal");
}

static const char *why_none_was_judged(const struct log_report *report) {
    static const struct {
        unsigned part;
        const char *words;
    } LACKS[] = {{PART_POSITION, "no row has a position"},
                 {PART_HEADING, "no row has a heading"},
                 {PART_TARGET, "no row has a target"},
                 {PART_SIDE, "no row has an answer for side"}};
    for (size_t i = 0; i < COUNT_OF(LACKS); i++) {
        if (!(report->parts_seen & LACKS[i].part)) {
            return LACKS[i].words;
        }
    }
    if (report->too_close + report->in_dead_band == 0) {
        return "no row has a position, a heading, a target and a side all at once";
    }
    if (!report->has_bearing) {
        return "no heading has any length on the ground";
    }
    return report->in_dead_band > 0 ? "every target is within the dead band"
                                    : "every row is too close to call; log more decimals, and "
                                      "pass the target on one side";
}

static bool refuse_yaw(const struct log_report *report, struct problem *problem) {
    const char *name = report->frame.yaw_name;
    const bool is_degrees = report->frame.heading_form == HEADING_AS_YAW;
    const char *other = is_degrees ? "yaw_rad" : "yaw";
    const struct problem cure =
        report->in_window ? in_words("choose Yaw, %s for it", is_degrees ? "radians" : "degrees")
                          : in_words("name it %s, or give --columns %s=%s", other, other, name);
    return FAIL(problem, "%s is read as %s; %s. If it is in %s", name,
                is_degrees ? "degrees, but this one behaves like radians"
                           : "radians, but the track follows it as degrees",
                cure.text,
                is_degrees ? "degrees, name it \"yaw (deg)\"" : "radians, name it \"yaw (rad)\"");
}

bool report_has_verdict(const struct log_report *report, struct problem *problem) {
    if (report->doubts_yaw) {
        return refuse_yaw(report, problem);
    }
    if (report->frame.axes == AXES_UNREAL && !report->frame.has_units &&
        report->fit.widest_gap > 100 * report->fit.tolerance) {
        return FAIL(problem, "in metres, the unit is far from its route, but Unreal's own unit is "
                             "cm; give --units cm or m");
    }
    const bool has_answers = report->too_close + report->in_dead_band > 0;
    if ((report->judged == 0 && has_answers && report->looks_flat) ||
        (report->is_plainly_flat && !report->frame.has_axes &&
         !report->findings[FINDING_OFF_ROUTE].ran)) {
        const bool may_insist = report->judged > 0 && !report->in_window;
        return FAIL(problem, "no side could be judged: %s%s", flat_game_words(report).text,
                    may_insist ? ". If y is height, give --axes unity or godot" : "");
    }
    return report->judged > 0 ||
           FAIL(problem, "nothing could be judged: %s", why_none_was_judged(report));
}

struct problem report_verdict(const struct log_report *report) {
    struct problem verdict = {""};
    const size_t rows = report->rows;
    const char *noun = report->rows == 1 ? "row" : "rows";
    if (report->wrong_rows > 0) {
        problem_add(&verdict, "Wrong in %zu of %zu %s", report->wrong_rows, rows, noun);
    } else {
        problem_add(&verdict, "No fault in %zu %s", rows, noun);
        if (report->judged < report->rows) {
            problem_add(&verdict, ", of which %zu %s judged", report->judged,
                        report->judged == 1 ? "was" : "were");
        }
        if (report->right == 0) {
            problem_add(&verdict, ", by the route alone: no side was judged");
        }
    }
    const struct axes_info *axes = &AXES_INFO[report->frame.axes];
    const bool is_sides_only = report->wrong_rows == 0 && !report->findings[FINDING_OFF_ROUTE].ran;
    problem_add(&verdict, ". Axes: %s%s.%s%s", report->in_window ? axes->label : axes->name,
                report->frame.has_axes ? "" : " (assumed)",
                report->frame.is_one_unit ? " Only one unit was checked." : "",
                is_sides_only ? " Checked sides only." : "");
    return verdict;
}

struct problem report_caveats(const struct log_report *report) {
    struct problem words = {""};
    if (!report->frame.has_axes && !report->in_window) {
        words = in_words("It is %s in every axes that its columns allow.%s",
                         report->wrong_rows > 0 ? "wrong" : "right",
                         report->wrong_rows > 0 ? " To be sure which rows are, give --axes." : "");
    }
    if (report->looks_flat) {
        problem_join(&words, " ", "Note that %s.", flat_game_words(report).text);
    }
    if (report->frame.axes == AXES_UNREAL && !report->frame.has_units) {
        problem_join(&words, " ", "Lengths were read as metres, but Unreal's own unit is cm.%s",
                     report->in_window ? "" : " If the log is in cm, give --units cm.");
    }
    return words;
}

struct problem report_ignored(const struct log_report *report) {
    const struct problem names = names_in_words(&report->ignored);
    return names.text[0] ? in_words("Ignored columns: %s.", names.text) : names;
}

struct problem report_coverage(const struct log_report *report) {
    const struct problem headings =
        names_in_set(HEADING_NAMES, report->has_headings ? ~report->tried_headings : 0);
    const struct problem quadrants = names_in_set(QUADRANT_NAMES, ~report->tried_quadrants);
    struct problem untried = headings.text[0] ? in_words("headings %s", headings.text) : headings;
    if (quadrants.text[0]) {
        problem_join(&untried, "; ", "quadrants %s of the origin", quadrants.text);
    }
    return untried.text[0]
               ? in_words("Never tried: %s. The log says nothing of those.", untried.text)
               : in_words("Every %squadrant was tried.",
                          report->has_headings ? "heading and " : "");
}

static const struct {
    const char *cause, *cure;
} MISTAKES[MISTAKE_COUNT] = {
    [MISTAKE_MIRRORED] = {"Left and right are swapped, or the log is in other axes."},
    [MISTAKE_TUTORIAL] = {"The game uses the tutorial formula, which is backwards for half of all "
                          "positions and headings.",
                          "Drop the normal that is made from the position, and use the cross "
                          "product."},
    [MISTAKE_IGNORES_HEADING] = {"The game compares world x alone, whichever way the unit faces.",
                                 "Bring in the heading, by the cross product."},
    [MISTAKE_LATE] = {"The game answers for an earlier row.",
                      "Move the unit and the target first, then work out the side, and then fire "
                      "and log."},
    [MISTAKE_EVEN_STEPS] = {"The game steps the curve parameter evenly, so its speed varies.",
                            "Step the distance by speed * dt, and look up the pose by arc length, "
                            "as keel_route_at does."},
    [MISTAKE_DOT_PRODUCT] = {"The game answers whether the target is ahead, not which side it is "
                             "on.",
                             "Use the cross product in place of the dot product."},
    [MISTAKE_NOT_RELATIVE] = {"The game crosses its heading with the target's position, without "
                              "taking away its own.",
                              "Subtract the unit's position from the target's first."},
    [MISTAKE_ANGLE_WRAP] = {"The game takes the sign of bearing - yaw without wrapping it."},
    [MISTAKE_SWAPPED_SIN_COS] = {"The game has its heading's two parts exchanged, as when sin and "
                                 "cos are swapped."},
    [MISTAKE_DEGREES_AS_RADIANS] = {"The game gives a yaw in degrees to sin and cos, which take "
                                    "radians."},
    [MISTAKE_DEAD_BAND] = {"The game is wrong only where the target is nearly dead ahead or "
                           "astern."},
};

static const char *const UNNAMED[] = {
    [UNNAMED_NOTHING_FITS] = "No known mistake accounts for this log.",
    [UNNAMED_TOO_LITTLE] = "This log has too little to tell the cause. Log a longer voyage that "
                           "turns through every heading, and passes the target on both sides.",
    [UNNAMED_LAG_OR_BAND] =
        "The game answers late, or has a dead band near the line. To tell which, "
        "log both slow and fast turns past the target.",
    [UNNAMED_AXES_IN_DOUBT] = "The log seems to be in other axes, so the game may be right.",
    [UNNAMED_FORWARD_IN_DOUBT] =
        "The game may be right: its units move sideways or backwards, by the heading that it logs. "
        "See that this is the way that they face, as a sprite or a model may point another way."};

/* Each engine's own way to write these. */
static const struct {
    const char *heading, *offset, *wrap, *radians, *heading_of_angle;
} ENGINES[AXES_COUNT] = {
    [AXES_UNITY] = {"h = transform.forward", "d = target.position - transform.position",
                    "Mathf.DeltaAngle(yaw, bearing)", "a = yaw * Mathf.Deg2Rad",
                    "h = new Vector3(Mathf.Sin(a), 0, Mathf.Cos(a))"},
    [AXES_UNITY_2D] = {"h the way that the sprite faces",
                       "d = target.position - transform.position", "Mathf.DeltaAngle(yaw, bearing)",
                       "a = yaw * Mathf.Deg2Rad",
                       "h = new Vector2(Mathf.Cos(a), Mathf.Sin(a)), for an angle from +x"},
    [AXES_GODOT] = {"h = -global_transform.basis.z", "d = target.global_position - global_position",
                    "wrapf(bearing - yaw, -PI, PI), in radians", "a = deg_to_rad(yaw)",
                    "h = Vector3(-sin(a), 0, -cos(a))"},
    [AXES_SCREEN] = {"h the way that the unit faces", "d = target - position",
                     "atan2(sin(bearing - yaw), cos(bearing - yaw)), in radians",
                     "a = yaw * PI / 180", "h = (cos(a), sin(a))"},
    [AXES_UNREAL] = {"H = GetActorForwardVector()",
                     "D = Target->GetActorLocation() - GetActorLocation()",
                     "FMath::FindDeltaAngleDegrees(Yaw, Bearing)",
                     "A = FMath::DegreesToRadians(Yaw)",
                     "H = FVector(FMath::Cos(A), FMath::Sin(A), 0)"},
};

/* A flat log is a 2D game's. */
static enum log_axes engine_of(const struct log_frame *frame) {
    if (frame->compass.up >= 0) {
        return frame->axes;
    }
    return frame->compass.north_sign > 0 ? AXES_UNITY_2D : AXES_SCREEN;
}

struct engine_cross engine_cross_of(const struct log_frame *frame) {
    if (frame->axes == AXES_UNREAL) {
        return (struct engine_cross){"H.X * D.Y - H.Y * D.X", -1};
    }
    return (struct engine_cross){frame->compass.up >= 0 ? "h.x * d.z - h.z * d.x"
                                                        : "h.x * d.y - h.y * d.x",
                                 frame->compass.north_sign};
}

struct problem mistake_diagnosis(enum mistake mistake, const struct log_report *report) {
    struct problem line =
        in_words("Diagnosis: %s. %s", MISTAKE_NAMES[mistake], MISTAKES[mistake].cause);
    if (mistake == MISTAKE_LATE && report->may_be_dead_band) {
        line = in_words(
            "Diagnosis: late, or a dead band. The game answers for the row before, or keeps its "
            "answer near the line. To tell which, log both slow and fast turns past the target.");
    }
    struct problem ids = {""};
    size_t count = 0;
    for (size_t i = 0; i < report->unit_count; i++) {
        if (report->units[i].mistake == mistake && count++ < NAMED_UNITS) {
            problem_join(&ids, ", ", "%.40s", report->units[i].id);
        }
    }
    if (count > 0 && count < report->unit_count) {
        problem_add(&line, " It shows in unit%s %s%s.", count > 1 ? "s" : "", ids.text,
                    count > NAMED_UNITS ? " and more" : "");
    }
    return line;
}

struct problem mistake_cure(enum mistake mistake, const struct log_report *report) {
    const enum log_axes engine = engine_of(&report->frame);
    const struct axes_info *axes = &AXES_INFO[report->frame.axes];
    switch (mistake) {
    case MISTAKE_MIRRORED:
        return in_words("See that the game's axes are %s. If so, swap the two answers.",
                        report->in_window ? axes->label : axes->name);
    case MISTAKE_ANGLE_WRAP:
        return in_words("Take the sign of %s. Or use the cross product, which needs no angles.",
                        ENGINES[engine].wrap);
    case MISTAKE_SWAPPED_SIN_COS:
        return in_words("With the yaw in radians, the heading is %s.",
                        ENGINES[engine].heading_of_angle);
    case MISTAKE_DEGREES_AS_RADIANS:
        return in_words("Convert first: %s, and then %s.", ENGINES[engine].radians,
                        ENGINES[engine].heading_of_angle);
    case MISTAKE_DEAD_BAND:
        return in_words(
            "If the game is meant to keep its answer near the line, %s %.1f%s passes this "
            "log. If not, work out the side anew on each frame, after moving, and compare "
            "with 0.",
            report->in_window ? "a dead band of" : "--dead-band", report->passing_band,
            report->in_window ? "°" : "");
    case MISTAKE_LATE:
        return in_words(
            "%s%s", MISTAKES[mistake].cure,
            report->may_be_dead_band ? " Work it out anew on each frame, and compare with 0." : "");
    default:
        return in_words("%s", MISTAKES[mistake].cure);
    }
}

struct problem report_diagnosis(const struct log_report *report) {
    struct problem line = {""};
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (report_names(report, i)) {
            problem_join(&line, " ", "%s", mistake_diagnosis(i, report).text);
        }
    }
    return line.text[0] || report->wrong_rows == 0 ? line
                                                   : in_words("%s", UNNAMED[report->unnamed]);
}

struct problem report_right_test(const struct log_report *report) {
    const bool is_wanted = report->mistakes & ~(1U << MISTAKE_LATE | 1U << MISTAKE_EVEN_STEPS);
    const enum log_axes engine = engine_of(&report->frame);
    const struct engine_cross cross = engine_cross_of(&report->frame);
    /* In axes that are assumed, this test could be the mirrored one. */
    if (!is_wanted || !report->frame.has_axes) {
        return (struct problem){""};
    }
    return in_words("With %s and %s, the target is on the left where %s %c 0.",
                    ENGINES[engine].heading, ENGINES[engine].offset, cross.formula,
                    cross.left_sign > 0 ? '>' : '<');
}
