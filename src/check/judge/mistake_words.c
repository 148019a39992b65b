#include "mistake_words.h"

static const struct {
    const char *name, *cause, *cure;
} MISTAKES[MISTAKE_COUNT] = {
    [MISTAKE_MIRRORED] = {"mirrored", "Left and right are swapped, or the log is in other axes."},
    [MISTAKE_TUTORIAL] = {"tutorial",
                          "The game uses the tutorial formula, which is backwards for half of all "
                          "positions and headings.",
                          "Drop the normal that is made from the position, and use the cross "
                          "product."},
    [MISTAKE_IGNORES_HEADING] = {"ignores_heading",
                                 "The game compares world x alone, whichever way the unit faces.",
                                 "Bring in the heading, by the cross product."},
    [MISTAKE_LATE] = {"late", "The game answers for the row before.",
                      "Move the unit and the target first, then work out the side, and then fire "
                      "and log."},
    [MISTAKE_EVEN_STEPS] = {"even_steps",
                            "The game steps the curve parameter evenly, so its speed varies.",
                            "Step the distance by speed * dt, and look up the pose by arc length, "
                            "as keel_route_at does."},
    [MISTAKE_DOT_PRODUCT] = {"dot_product",
                             "The game answers whether the target is ahead, not which side it is "
                             "on.",
                             "Use the cross product in place of the dot product."},
    [MISTAKE_NOT_RELATIVE] = {"not_relative",
                              "The game crosses its heading with the target's position, without "
                              "taking away its own.",
                              "Subtract the unit's position from the target's first."},
    [MISTAKE_ANGLE_WRAP] = {"angle_wrap",
                            "The game takes the sign of bearing - yaw without wrapping it."},
    [MISTAKE_SWAPPED_SIN_COS] = {"swapped_sin_cos",
                                 "The game has its heading's two parts exchanged, as when sin and "
                                 "cos are swapped."},
    [MISTAKE_DEGREES_AS_RADIANS] = {"degrees_as_radians",
                                    "The game gives a yaw in degrees to sin and cos, which take "
                                    "radians."},
    [MISTAKE_DEAD_BAND] = {"dead_band",
                           "The game is wrong only where the target is nearly dead ahead or "
                           "astern. A lag of a few frames looks the same."},
};

static const char *const UNNAMED[] = {
    [UNNAMED_NOTHING_FITS] = "No known mistake accounts for this log.",
    [UNNAMED_TOO_LITTLE] = "This log has too little to tell the cause. Log a longer voyage that "
                           "turns through every heading, and passes the target on both sides.",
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

const char *mistake_name(enum mistake mistake) {
    return MISTAKES[mistake].name;
}

struct sentence mistake_diagnosis(enum mistake mistake, const struct log_report *report) {
    struct sentence line = {""};
    if (mistake == MISTAKE_LATE && report->may_be_dead_band) {
        sentence_add(
            &line,
            "Diagnosis: late, or a dead band. The game answers for the row before, or keeps its "
            "answer near the line. To tell which, log both slow and fast turns past the target.");
    } else {
        sentence_add(&line, "Diagnosis: %s. %s", MISTAKES[mistake].name, MISTAKES[mistake].cause);
    }
    return line;
}

static void add_mirrored_cure(struct sentence *cure, const struct log_frame *frame,
                              enum medium medium) {
    if (frame->has_axes) {
        sentence_add(cure, "See that the game's axes are %s. If so, swap the two answers.",
                     medium == IN_WINDOW ? AXES_INFO[frame->axes].label
                                         : AXES_INFO[frame->axes].name);
    } else {
        sentence_add(
            cure, "If the game is not in Unity's axes, %s. Otherwise swap the two answers.",
            medium == IN_WINDOW ? "choose its engine" : "give --axes godot, screen or unreal");
    }
}

struct sentence mistake_cure(enum mistake mistake, const struct log_report *report,
                             enum medium medium) {
    const enum log_axes engine = engine_of(&report->frame);
    struct sentence cure = {""};
    switch (mistake) {
    case MISTAKE_MIRRORED:
        add_mirrored_cure(&cure, &report->frame, medium);
        break;
    case MISTAKE_ANGLE_WRAP:
        sentence_add(&cure, "Take the sign of %s. Or use the cross product, which needs no angles.",
                     ENGINES[engine].wrap);
        break;
    case MISTAKE_SWAPPED_SIN_COS:
        sentence_add(&cure, "With the yaw in radians, the heading is %s.",
                     ENGINES[engine].heading_of_angle);
        break;
    case MISTAKE_DEGREES_AS_RADIANS:
        sentence_add(&cure, "Convert first: %s, and then %s.", ENGINES[engine].radians,
                     ENGINES[engine].heading_of_angle);
        break;
    case MISTAKE_DEAD_BAND:
        sentence_add(&cure,
                     "If the game is meant to keep its answer near the line, %s %.1f%s passes this "
                     "log. If not, work out the side anew on each frame, after moving, and compare "
                     "with 0.",
                     medium == IN_WINDOW ? "a dead band of" : "--dead-band", report->passing_band,
                     medium == IN_WINDOW ? "°" : "");
        break;
    case MISTAKE_LATE:
        sentence_add(
            &cure, "%s%s", MISTAKES[mistake].cure,
            report->may_be_dead_band ? " Work it out anew on each frame, and compare with 0." : "");
        break;
    default:
        sentence_add(&cure, "%s", MISTAKES[mistake].cure);
    }
    return cure;
}

struct sentence report_diagnosis(const struct log_report *report) {
    struct sentence line = {""};
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (report->diagnosis[i]) {
            sentence_add(&line, "%s%s", line.text[0] ? " " : "", mistake_diagnosis(i, report).text);
        }
    }
    if (!line.text[0] && report->wrong_rows > 0) {
        sentence_add(&line, "%s", UNNAMED[report->unnamed]);
    }
    return line;
}

struct sentence report_right_test(const struct log_report *report) {
    bool is_wanted = false;
    for (int i = 0; i < MISTAKE_COUNT; i++) {
        is_wanted |= report->diagnosis[i] && i != MISTAKE_LATE && i != MISTAKE_EVEN_STEPS;
    }
    const enum log_axes engine = engine_of(&report->frame);
    const struct engine_cross cross = engine_cross_of(&report->frame);
    struct sentence test = {""};
    /* In axes that are in doubt, this test could be the mirrored one. */
    if (is_wanted && (report->frame.has_axes || !report->diagnosis[MISTAKE_MIRRORED])) {
        sentence_add(&test, "With %s and %s, the target is on the left where %s %c 0.",
                     ENGINES[engine].heading, ENGINES[engine].offset, cross.formula,
                     cross.left_sign > 0 ? '>' : '<');
    }
    return test;
}
