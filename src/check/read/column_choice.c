/* Which of a log's columns are read, and what to say when they are not enough. */
#include "row_builder.h"

#include <ctype.h>
#include <string.h>

enum { ROTATION_COLUMNS = 15 << COLUMN_QX };

struct compass compass_of(enum log_axes axes, bool is_flat) {
    if (axes == AXES_UNREAL) {
        return (struct compass){.east = 1, .north = 0, .up = 2, .north_sign = 1};
    }
    const double sign = axes == AXES_UNITY || axes == AXES_UNITY_2D ? 1 : -1;
    return is_flat || axes == AXES_SCREEN || axes == AXES_UNITY_2D
               ? (struct compass){0, 1, -1, sign}
               : (struct compass){0, 2, 1, sign};
}

/* Whether a yaw or a rotation says which way a unit faces. A sprite may point any way. */
static bool frame_has_forward(const struct log_frame *frame) {
    return frame->compass.up >= 0 || frame->axes == AXES_SCREEN;
}

static unsigned ground_columns(struct compass compass, enum log_column x) {
    return column_bit((int)x + compass.east) | column_bit((int)x + compass.north);
}

static unsigned vector_columns(struct compass compass, enum log_column x) {
    return ground_columns(compass, x) | (compass.up >= 0 ? column_bit((int)x + compass.up) : 0);
}

static enum log_column first_present(const struct column_choice *choice, enum log_column first,
                                     enum log_column last) {
    for (enum log_column column = first; column <= last; column++) {
        if (choice->present & column_bit((int)column)) {
            return column;
        }
    }
    return first;
}

/* With no fourth part, Unity's rotation is Euler angles in degrees, and Godot's in radians. */
static bool has_euler_angles(const struct column_choice *choice, const struct log_frame *frame) {
    return frame->compass.up == 1 && !(choice->present & column_bit(COLUMN_QX + 3)) &&
           choice->present & column_bit(COLUMN_QX + 1) &&
           same_word(choice->sources[COLUMN_QX + 1].name, "rotation.y");
}

static unsigned choose_heading(struct column_choice *choice, struct log_frame *frame) {
    static const enum log_column KEYS[] = {COLUMN_HX, COLUMN_QX + 1, COLUMN_YAW, COLUMN_YAW_RAD};
    const unsigned forms[] = {[HEADING_AS_VECTOR] = ground_columns(frame->compass, COLUMN_HX),
                              [HEADING_AS_ROTATION] = ROTATION_COLUMNS,
                              [HEADING_AS_YAW] = column_bit(COLUMN_YAW),
                              [HEADING_AS_YAW_RAD] = column_bit(COLUMN_YAW_RAD)};
    frame->heading_form = HEADING_AS_VECTOR;
    for (size_t form = COUNT_OF(forms); form-- > 0 && frame_has_forward(frame);) {
        if (has_parts(choice->present, forms[form])) {
            frame->heading_form = (enum heading_form)form;
        }
    }
    unsigned columns = forms[frame->heading_form];
    choice->yaw = KEYS[frame->heading_form];
    if (!has_parts(choice->present, columns) && has_euler_angles(choice, frame)) {
        frame->heading_form = frame->axes == AXES_GODOT ? HEADING_AS_YAW_RAD : HEADING_AS_YAW;
        choice->yaw = COLUMN_QX + 1;
        columns = choice->present & ROTATION_COLUMNS;
    }
    const struct column_source *source = &choice->sources[choice->yaw];
    frame->heading_column = COLUMN_NAMES[choice->yaw];
    frame->yaw_has_unit = frame_has_yaw(frame) && source->match.unit > 0;
    snprintf(frame->yaw_name, sizeof frame->yaw_name, "%.*s", SHOWN_NAME_SIZE - 1, source->name);
    return columns;
}

static int first_of_vector(int column) {
    return column >= COLUMN_YAW ? column : column >= COLUMN_QX ? COLUMN_QX : column / 3 * 3;
}

static void choose_scales(struct column_choice *choice, const struct log_frame *frame) {
    for (int column = 0; column < COLUMN_SIDE; column++) {
        const double own = choice->sources[column].match.unit;
        choice->scales[column] = own > 0              ? own
                                 : column < COLUMN_QX ? frame->metres
                                 : column < COLUMN_TIME && frame->heading_form == HEADING_AS_YAW_RAD
                                     ? 1 / DEGREE
                                     : 1;
        int alike = first_of_vector(column);
        while (choice->scales[alike] != choice->scales[column]) {
            alike++;
        }
        choice->alike[column] = (unsigned char)alike;
    }
}

unsigned choice_parts(const struct column_choice *choice, unsigned columns) {
    unsigned parts = 0;
    for (int i = 0; i < PART_COUNT; i++) {
        parts |= (unsigned)has_parts(columns, choice->of_part[i]) << i;
    }
    return parts;
}

void choice_add_columns(struct column_choice *choice, struct log_reading *reading,
                        unsigned columns) {
    struct log_frame *frame = &reading->frame;
    choice->present |= columns;
    const unsigned y_and_z = choice->present & (column_bit(COLUMN_Y) | column_bit(COLUMN_Z));
    frame->compass = compass_of(frame->axes, y_and_z == column_bit(COLUMN_Y));
    const unsigned heading = choose_heading(choice, frame);
    choice->side =
        choice->keeps_side ? choice->side : first_present(choice, COLUMN_SIDE, COLUMN_IS_RIGHT);
    choice->unit = choice->sources[COLUMN_SHIP_ID].match.rank == MATCH_RENAMED
                       ? COLUMN_SHIP_ID
                       : first_present(choice, COLUMN_UNIT_ID, COLUMN_SHIP_ID);
    const unsigned of_part[PART_COUNT] = {ground_columns(frame->compass, COLUMN_X), heading,
                                          ground_columns(frame->compass, COLUMN_TX),
                                          column_bit((int)choice->side), column_bit(COLUMN_TIME)};
    memcpy(choice->of_part, of_part, sizeof of_part);
    reading->parts = choice_parts(choice, choice->present);

    unsigned used = vector_columns(frame->compass, COLUMN_X) | column_bit((int)choice->unit);
    if (!reading->is_path) {
        used |= frame->heading_form == HEADING_AS_VECTOR ? vector_columns(frame->compass, COLUMN_HX)
                                                         : heading;
        used |= vector_columns(frame->compass, COLUMN_TX) | column_bit((int)choice->side) |
                column_bit(COLUMN_TIME) |
                (reading->parts & PART_TARGET ? column_bit(COLUMN_TARGET_ID) : 0);
    }
    reading->columns = choice->used = used & choice->present;
    choose_scales(choice, frame);
}

struct problem names_in_words(const struct name_list *list) {
    struct problem words = {""};
    for (size_t i = 0; i < list->count; i++) {
        problem_join(&words, ", ", "\"%s\"", list->names[i]);
    }
    return in_words("%s%s", words.text, list->has_more && list->count > 0 ? ", and more" : "");
}

static void list_name(struct column_choice *choice, const char *name, struct column_match match) {
    struct name_list *found = &choice->found;
    size_t index = 0;
    while (index < found->count && strncmp(found->names[index], name, SHOWN_NAME_SIZE - 1) != 0) {
        index++;
    }
    found->has_more |= index == LISTED_NAMES;
    if (name[0] && index == found->count && index < LISTED_NAMES) {
        snprintf(found->names[found->count++], SHOWN_NAME_SIZE, "%s", name);
        choice->found_as[index] = match;
    }
}

/* A vector such as "position" is there by its parts. */
struct name_list choice_ignored(const struct column_choice *choice) {
    const struct name_list *found = &choice->found;
    struct name_list ignored = {.has_more = found->has_more};
    for (size_t i = 0; i < found->count; i++) {
        const struct column_match match = choice->found_as[i];
        const size_t length = strlen(found->names[i]);
        bool is_read = choice_reads(choice, match);
        for (size_t k = i + 1; k < found->count; k++) {
            is_read |= strncmp(found->names[k], found->names[i], length) == 0 &&
                       found->names[k][length] == '.';
        }
        if (!is_read) {
            memcpy(ignored.names[ignored.count++], found->names[i], SHOWN_NAME_SIZE);
        }
    }
    return ignored;
}

void choice_add_name(struct column_choice *choice, struct log_reading *reading, const char *name,
                     struct column_match match) {
    list_name(choice, name, match);
    if (match.rank == MATCH_NONE) {
        return;
    }
    struct column_source *source = &choice->sources[match.column];
    const unsigned bit = column_bit((int)match.column);
    /* JSON names its columns again in each row. */
    if (match.rank == source->match.rank &&
        (!reading->is_json || match.unit != source->match.unit)) {
        choice->named_twice |= bit;
    } else if (match.rank > source->match.rank) {
        choice->named_twice &= ~bit;
        source->match = match;
        snprintf(source->name, sizeof source->name, "%s", name);
        choice_add_columns(choice, reading, match.rank > MATCH_UNKNOWN_UNIT ? bit : 0);
    }
}

static bool has_renamed_columns(const struct column_choice *choice, struct log_reading *reading) {
    const struct log_options *options = reading->options;
    for (int column = 0; column < (reading->is_path ? COLUMN_HX : COLUMN_COUNT); column++) {
        const char *name = options->renames.names[column];
        if (name[0] && !(choice->present & column_bit(column))) {
            return FAIL(&reading->problem, "no column is named \"%s\"%s for %s; the columns are %s",
                        name, unless_in_window(options, ", which --columns gives"),
                        COLUMN_NAMES[column],
                        choice->found.count > 0 ? names_in_words(&choice->found).text : "unnamed");
        }
    }
    return true;
}

/* By any word of its name, as in "GPS_Lat" or "x (deg)". A unit of length says otherwise. */
static bool is_in_degrees(const struct column_source *source) {
    static const char *const WORDS[] = {"longitude", "latitude", "lon",     "lng", "long",
                                        "lat",       "deg",      "degrees", NULL};
    for (const char *at = source->name; *at && source->match.unit == 0;) {
        char word[COLUMN_NAME_SIZE] = "";
        size_t length = 0;
        do {
            word[length++] = *at++;
        } while (isalpha((unsigned char)at[-1]) && isalpha((unsigned char)*at) &&
                 !(islower((unsigned char)at[-1]) && isupper((unsigned char)*at)));
        if (word_index(word, WORDS) >= 0) {
            return true;
        }
    }
    return false;
}

/* Without its z a log would be read as flat, with height for north. */
static bool has_readable_names(const struct column_choice *choice, struct log_reading *reading) {
    const struct column_source *z = &choice->sources[COLUMN_Z];
    const enum log_axes axes = reading->frame.axes;
    if (z->match.rank == MATCH_UNKNOWN_UNIT && (axes == AXES_UNITY || axes == AXES_GODOT) &&
        reading->parts & PART_POSITION) {
        return FAIL(&reading->problem,
                    "the column \"%s\" has a unit that is not m, cm, mm, km or ft%s", z->name,
                    unless_in_window(reading->options,
                                     "; to read it as it is, name it with --columns z=YOURS"));
    }
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const struct column_source *source = &choice->sources[column];
        if (column < COLUMN_HX && choice->used & column_bit(column) && is_in_degrees(source)) {
            return FAIL(&reading->problem,
                        "the column \"%s\" is in degrees of longitude or latitude, which are not "
                        "lengths; turn them into metres first",
                        source->name);
        }
        if (choice->named_twice & choice->used & column_bit(column)) {
            return FAIL(&reading->problem, "two columns are named for %s", COLUMN_NAMES[column]);
        }
    }
    return true;
}

static const char *other_ways(const struct column_choice *choice, const struct log_reading *reading,
                              unsigned missing) {
    if (!(missing & ground_columns(reading->frame.compass, COLUMN_HX))) {
        return missing == column_bit(COLUMN_SIDE) ? " (or is_left, or is_right)" : "";
    }
    if (!reading->frame.has_axes && choice->present & column_bit(COLUMN_HX + 1)) {
        return " (if y is not height, the log must name its axes)";
    }
    return frame_has_forward(&reading->frame)
               ? " (a yaw, or qx, qy, qz and qw, would do for the heading)"
               : " (a yaw or a rotation will not do: in 2D it does not say which way is forward, "
                 "except in screen axes)";
}

static bool refuse_missing(const struct column_choice *choice, struct log_reading *reading,
                           unsigned missing) {
    const bool is_numbered = choice->found.count == 0 || strcmp(choice->found.names[0], "1") == 0;
    struct problem example = {""};
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (missing & column_bit(column)) {
            problem_join(&example, ",", "%s=%s", COLUMN_NAMES[column],
                         is_numbered ? "NUMBER" : "YOURS");
        }
    }
    problem_set(&reading->problem, "%sno column for %s%s",
                reading->is_path ? "" : "nothing to check: ",
                names_in_set(COLUMN_NAMES, missing).text, other_ways(choice, reading, missing));
    return !reading->options->in_window &&
           FAIL(&reading->problem, "%s; %s%s. Name yours with --columns %s%s",
                reading->problem.text, is_numbered ? "no header was found" : "the columns are ",
                is_numbered ? "" : names_in_words(&choice->found).text, example.text,
                reading->parts & PART_POSITION ? ", or check the route with --scene FILE" : "");
}

static bool has_known_units(const struct column_choice *choice, struct log_reading *reading) {
    const struct column_source *labelled = NULL;
    const struct column_source *plain = NULL;
    for (int column = 0; column < COLUMN_SIDE; column++) {
        const struct column_source *source = &choice->sources[column];
        if (source->match.rank == MATCH_UNKNOWN_UNIT && (!reading->is_path || column < COLUMN_HX)) {
            warning_add(&reading->warning,
                        "the column \"%s\" is left out, as its unit is not known", source->name);
        }
        const bool is_length = column < COLUMN_HX || (column >= COLUMN_TX && column < COLUMN_QX);
        if (is_length && choice->used & column_bit(column) && source->name[0]) {
            const double unit = source->match.unit;
            plain = unit == 0 && !plain && column % 3 != reading->frame.compass.up ? source : plain;
            labelled = unit > 0 && unit != reading->frame.metres ? source : labelled;
        }
    }
    if (labelled && plain && !reading->frame.has_units) {
        return FAIL(&reading->problem, "\"%s\" has a unit but \"%s\" has none; %s", labelled->name,
                    plain->name,
                    reading->options->in_window ? "choose its lengths" : "give --units for it");
    }
    reading->frame.has_units |= choice->sources[COLUMN_X].match.unit > 0;
    return true;
}

bool choice_is_enough(const struct column_choice *choice, struct log_reading *reading) {
    if (reading->preview) {
        return true;
    }
    unsigned missing = 0;
    for (int i = 0; i < PART_COUNT; i++) {
        missing |= reading->needed >> i & 1 ? choice->of_part[i] & ~choice->present : 0;
    }
    if (!has_renamed_columns(choice, reading) || !has_readable_names(choice, reading)) {
        return false;
    }
    if (missing) {
        return refuse_missing(choice, reading, missing);
    }
    if (reading->options->only[0] && !(choice->used & column_bit((int)choice->unit))) {
        return FAIL(&reading->problem, "%s needs a column unit_id or ship_id; the columns are %s",
                    reading->options->in_window ? "checking one ship" : "--only",
                    names_in_words(&choice->found).text);
    }
    return has_known_units(choice, reading);
}
