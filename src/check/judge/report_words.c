#include "report_words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const FINDING_NAMES[FINDING_COUNT] = {"side", "not_finite", "off_route", "pace",
                                                  "heading"};
const char *const HEADING_NAMES[COMPASS_POINTS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
const char *const QUADRANT_NAMES[QUADRANTS] = {"NE", "SE", "SW", "NW"};

void sentence_add(struct sentence *sentence, const char *format, ...) {
    const size_t length = strlen(sentence->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence->text + length, sizeof sentence->text - length, format, arguments);
    va_end(arguments);
}

static struct sentence flat_game_words(const struct log_report *report, enum medium medium) {
    struct sentence words = {""};
    if (report->frame.axes == AXES_UNREAL) {
        sentence_add(&words,
                     "little moves or points along x, and z was taken for height; see that the "
                     "axes are the game's");
    } else {
        sentence_add(
            &words, "little moves or points along z, and y was taken for height; for a 2D game, %s",
            medium == IN_WINDOW ? "choose Unity 2D or Godot 2D as its engine"
                                : "give --axes unity2d or screen, and for Unreal, --axes unreal");
    }
    return words;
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

bool report_has_verdict(const struct log_report *report, enum medium medium,
                        struct problem *problem) {
    if (report->doubts_yaw && report->frame.heading_form == HEADING_AS_YAW) {
        return FAIL(problem,
                    "yaw is read as degrees, but this one behaves like radians; %s. If it is in "
                    "degrees, name it \"yaw (deg)\"",
                    medium == IN_WINDOW ? "choose yaw_rad for it"
                                        : "name it yaw_rad, or give --columns yaw_rad=yaw");
    }
    if (report->doubts_yaw) {
        return FAIL(problem,
                    "yaw_rad is read as radians, but the track follows it as degrees; %s. If it is "
                    "in radians, name it \"yaw (rad)\"",
                    medium == IN_WINDOW ? "choose yaw for it"
                                        : "name it yaw, or give --columns yaw=yaw_rad");
    }
    const bool has_answers = report->too_close + report->in_dead_band > 0;
    if ((report->judged == 0 && has_answers && report->looks_flat) ||
        (report->is_plainly_flat && !report->frame.has_axes &&
         !report->findings[FINDING_OFF_ROUTE].ran)) {
        const bool may_insist = report->judged > 0 && medium == IN_TERMINAL;
        return FAIL(problem, "no side could be judged: %s%s", flat_game_words(report, medium).text,
                    may_insist ? ". If y is height, give --axes unity or godot" : "");
    }
    return report->judged > 0 ||
           FAIL(problem, "nothing could be judged: %s", why_none_was_judged(report));
}

struct sentence report_verdict(const struct log_report *report, enum medium medium) {
    struct sentence verdict = {""};
    const double rows = (double)report->rows;
    const char *noun = report->rows == 1 ? "row" : "rows";
    if (report->wrong_rows > 0) {
        sentence_add(&verdict, "Wrong in %.0f of %.0f %s", (double)report->wrong_rows, rows, noun);
    } else {
        sentence_add(&verdict, "No fault in %.0f %s", rows, noun);
        if (report->judged < report->rows) {
            sentence_add(&verdict, ", of which %.0f %s judged", (double)report->judged,
                         report->judged == 1 ? "was" : "were");
        }
        if (report->right == 0) {
            sentence_add(&verdict, ", by the route alone: no side was judged");
        }
    }
    const struct axes_info *axes = &AXES_INFO[report->frame.axes];
    sentence_add(&verdict, ". Axes: %s%s.%s", medium == IN_WINDOW ? axes->label : axes->name,
                 report->frame.has_axes ? "" : " (assumed)",
                 report->frame.is_one_unit ? " Only one unit was checked." : "");
    return verdict;
}

/* Godot's z is the mirror of Unity's. So is its forward, and for a heading that comes from a yaw or
 * a rotation the two cancel. */
struct sentence report_axes_caveat(const struct log_report *report, enum medium medium) {
    struct sentence words = {""};
    const struct log_frame *frame = &report->frame;
    if (!frame->has_axes && report->wrong_rows == 0) {
        if (report->right > 0 && frame->heading_form == HEADING_AS_VECTOR) {
            sentence_add(&words, "In %s axes, every side that was judged would be wrong.",
                         frame->compass.up < 0 ? "godot, screen or unreal" : "godot");
        } else if (report->findings[FINDING_OFF_ROUTE].ran) {
            sentence_add(&words, "In other axes, such as godot, the track is mirrored, and may be "
                                 "wrong for this route.");
        } else {
            sentence_add(&words, "In godot axes these sides are the same, but in screen or unreal "
                                 "axes the log reads otherwise.");
        }
        sentence_add(&words, " %s",
                     medium == IN_WINDOW
                         ? "Choose the game's engine, to be sure."
                         : "To be sure, give --axes, or log \"# axes: NAME\" first.");
    }
    if (report->looks_flat) {
        sentence_add(&words, "%sNote that %s.", words.text[0] ? " " : "",
                     flat_game_words(report, medium).text);
    }
    return words;
}

struct sentence report_units_caveat(const struct log_report *report, enum medium medium) {
    struct sentence words = {""};
    if (report->frame.axes == AXES_UNREAL && !report->frame.has_units) {
        sentence_add(&words, "Lengths were read as metres, but Unreal's own unit is cm.%s",
                     medium == IN_WINDOW ? "" : " If the log is in cm, give --units cm.");
    }
    return words;
}

static bool are_all(const bool *flags, size_t size) {
    while (size > 0 && flags[size - 1]) {
        size--;
    }
    return size == 0;
}

static bool lacks_headings(const struct log_report *report) {
    return report->has_headings && !are_all(report->tried_headings, COMPASS_POINTS);
}

static void add_untried(struct sentence *words, const char *const *names, const bool *tried,
                        size_t size) {
    const char *separator = " ";
    for (size_t i = 0; i < size; i++) {
        if (!tried[i]) {
            sentence_add(words, "%s%s", separator, names[i]);
            separator = ", ";
        }
    }
}

struct sentence report_coverage(const struct log_report *report) {
    struct sentence words = {""};
    if (!lacks_headings(report) && are_all(report->tried_quadrants, QUADRANTS)) {
        sentence_add(&words, "Every %squadrant was tried.",
                     report->has_headings ? "heading and " : "");
        return words;
    }
    sentence_add(&words, "Never tried:");
    if (lacks_headings(report)) {
        sentence_add(&words, " headings");
        add_untried(&words, HEADING_NAMES, report->tried_headings, COMPASS_POINTS);
    }
    if (!are_all(report->tried_quadrants, QUADRANTS)) {
        sentence_add(&words, "%s quadrants", lacks_headings(report) ? ";" : "");
        add_untried(&words, QUADRANT_NAMES, report->tried_quadrants, QUADRANTS);
        sentence_add(&words, " of the origin");
    }
    sentence_add(&words, ". The log says nothing of those.");
    return words;
}

struct sentence wrong_row_words(const struct wrong_row *wrong) {
    struct sentence words = {""};
    switch (wrong->finding) {
    case FINDING_SIDE:
        sentence_add(&words, "the game says %s, but the target is %.4g m to the %s",
                     keel_side_name(wrong->answer), wrong->amount, keel_side_name(wrong->truth));
        break;
    case FINDING_OFF_ROUTE:
        sentence_add(&words, "%.4g m off the route", wrong->amount);
        break;
    case FINDING_PACE:
        sentence_add(&words, "%.4g m from where the ship would be", wrong->amount);
        break;
    case FINDING_HEADING:
        sentence_add(&words, "facing %.1f degrees off the route", wrong->amount);
        break;
    default:
        sentence_add(&words, "a number is NaN or infinite");
    }
    return words;
}
