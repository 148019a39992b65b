#include "row_builder.h"

#include <jansson.h>
#include <string.h>

/* Times in whole seconds are a row each second, not a clock that was rounded so far. */
static const double MAX_TIME_ROUNDING = 0.05;

/* A clock goes back by this or twice this when it passes 12. */
static const double HALF_DAY = 12 * 3600;

enum { SHOWN_BYTES = 40, LISTED_IDS = 8, NUMBER_COLUMNS = (1 << COLUMN_SIDE) - 1 };

/* They go on past a preview's rows, since a log may have no target at first. */
enum { ROWS_LOOKED_AT = 1000 };

/* A column such as "id" may name the ships, or only number the rows. The first rows tell which. */
static bool holds_ships(const struct row_builder *builder, const char *name) {
    const struct log_options *options = builder->reading->options;
    if (builder->reading->preview || builder->reading->rows > 0 || !may_name_ships(name) ||
        options->renames.is_renamed[COLUMN_UNIT_ID] ||
        options->renames.is_renamed[COLUMN_SHIP_ID] ||
        builder->choice.present & (column_bit(COLUMN_UNIT_ID) | column_bit(COLUMN_SHIP_ID))) {
        return false;
    }
    struct log_preview preview;
    log_read_preview((struct log_source){NULL, builder->input.bytes, builder->input.size}, options,
                     &preview);
    return options->only[0] || preview_shows_ships(&preview, name);
}

/* In Godot 2D, a rotation is one number, in radians. */
static struct column_match match_by_use(const struct row_builder *builder, const char *name) {
    const struct log_reading *reading = builder->reading;
    if (reading->frame.axes == AXES_SCREEN && same_word(name, "rotation") &&
        !reading->options->renames.is_renamed[COLUMN_YAW_RAD]) {
        return (struct column_match){COLUMN_YAW_RAD, MATCH_BY_USE};
    }
    const struct column_source *ships = &builder->choice.sources[COLUMN_SHIP_ID];
    return (ships->match.rank == MATCH_BY_USE && strcmp(ships->name, name) == 0) ||
                   holds_ships(builder, name)
               ? (struct column_match){COLUMN_SHIP_ID, MATCH_BY_USE}
               : (struct column_match){COLUMN_COUNT};
}

struct column_match builder_name_column(struct row_builder *builder, const char *name) {
    struct column_match match = column_match(&builder->reading->options->renames, name);
    match = match.rank == MATCH_NONE ? match_by_use(builder, name) : match;
    /* In JSON, a better name for a column may follow a worse one in the same row. */
    if (match.rank != MATCH_NONE && match.rank > builder->choice.sources[match.column].match.rank) {
        builder->given &= ~column_bit((int)match.column);
        builder->bad &= ~column_bit((int)match.column);
    }
    choice_add_name(&builder->choice, builder->reading, name, match);
    return match;
}

void builder_begin_row(struct row_builder *builder) {
    builder->given = builder->bad = builder->repeated = 0;
    builder->answer_count = 0;
}

static void copy_cell(char *to, size_t size, struct cell cell) {
    const size_t length = cell.length < size ? cell.length : size - 1;
    memcpy(to, cell.text, length);
    to[length] = '\0';
}

bool builder_refuse_side(struct row_builder *builder, const char *word, size_t line) {
    struct log_number number;
    bool value = false;
    const bool is_boolean = boolean_parse(word, strlen(word), &value);
    const bool is_ambiguous = is_boolean || log_number_parse(word, strlen(word), &number);
    return FAIL_AT(
        builder, line, "side is \"%.*s\"%s; log left, right or on_line%s", SHOWN_BYTES, word,
        is_ambiguous ? ", which is ambiguous, since games differ on which side that means" : "",
        is_boolean ? ", or call the column is_left or is_right" : "");
}

static bool parse_cell(struct row_builder *builder, enum log_column column, struct cell cell) {
    if (column < COLUMN_SIDE) {
        struct log_number *number = &builder->numbers[column];
        const bool is_number = number_cell_parse(cell.text, cell.length, number);
        if (column != COLUMN_TIME) {
            return is_number;
        }
        builder->time_is_clock = !is_number && clock_parse(cell.text, cell.length, number);
        return is_number || builder->time_is_clock;
    }
    if (column >= COLUMN_UNIT_ID) {
        copy_cell(builder->ids[column - COLUMN_UNIT_ID], ID_SIZE, cell);
        return cell.length < ID_SIZE;
    }
    keel_side *answer = &builder->answers[column - COLUMN_SIDE];
    bool is_true = false;
    if (column == COLUMN_SIDE) {
        return side_parse(cell.text, cell.length, answer);
    }
    if (boolean_parse(cell.text, cell.length, &is_true)) {
        *answer = is_true == (column == COLUMN_IS_LEFT) ? KEEL_LEFT : KEEL_RIGHT;
        return true;
    }
    return side_parse(cell.text, cell.length, answer) && *answer == KEEL_SIDE_ERROR;
}

void builder_put(struct row_builder *builder, struct column_match match, struct cell cell) {
    if (cell.length == 0 || !choice_prefers(&builder->choice, match)) {
        return;
    }
    const unsigned bit = column_bit((int)match.column);
    builder->repeated |= builder->given & bit;
    builder->given |= bit;
    if (!parse_cell(builder, match.column, cell)) {
        builder->bad |= bit;
        copy_cell(builder->bad_cells[match.column], COLUMN_NAME_SIZE, cell);
    }
}

static bool refuse_row(struct row_builder *builder, size_t line) {
    const int column = __builtin_ctz((builder->bad | builder->repeated) & builder->choice.used);
    const char *name = COLUMN_NAMES[column];
    const char *text = builder->bad_cells[column];
    if (!(builder->bad & column_bit(column))) {
        return FAIL_AT(builder, line, "%s is given twice", name);
    }
    if (column == COLUMN_SIDE) {
        return builder_refuse_side(builder, text, line);
    }
    if (column >= COLUMN_UNIT_ID) {
        return FAIL_AT(builder, line, "%s may have up to %d bytes", name, ID_SIZE - 1);
    }
    return FAIL_AT(builder, line, "%s must be %s, not \"%.*s\"%s", name,
                   column > COLUMN_SIDE    ? "true, false, 1 or 0"
                   : column == COLUMN_TIME ? "a plain number of seconds"
                                           : "a plain number",
                   SHOWN_BYTES, text,
                   column == COLUMN_TIME ? unless_in_window(builder->reading->options,
                                                            "; to ignore it, give --columns time=")
                                         : "");
}

/* As in the game, a number beyond a float's range is infinite. */
static bool is_finite(double value) {
    return fabs(value) <= FLT_MAX;
}

static bool note_numbers(struct row_builder *builder, unsigned given, struct log_row *row) {
    for (unsigned rest = given & NUMBER_COLUMNS; rest; rest &= rest - 1) {
        const int column = __builtin_ctz(rest);
        const struct log_number *number = &builder->numbers[column];
        if (number->mark && !(column == COLUMN_TIME && builder->time_is_clock)) {
            if (builder->mark && number->mark != builder->mark) {
                return FAIL_AT(builder, row->line,
                               "%s has \"%c\" before its decimals, but earlier numbers "
                               "have \"%c\"; use one mark, and no separator of thousands",
                               COLUMN_NAMES[column], number->mark, builder->mark);
            }
            builder->mark = number->mark;
        }
        fineness_note(&builder->fineness[builder->choice.alike[column]], number);
        row->is_finite &=
            is_finite(number->value) && is_finite(number->value * builder->choice.scales[column]);
    }
    return true;
}

/* `column` says how the number is printed, and in what unit. */
static struct logged logged(const struct row_builder *builder, const struct log_number *number,
                            int column) {
    const double rounding = rounding_of(number, builder->fineness[builder->choice.alike[column]]);
    const double scale = builder->choice.scales[column];
    return (struct logged){number->value * scale,
                           (rounding > builder->last_rounding ? rounding : builder->last_rounding) *
                               scale};
}

static struct logged logged_at(const struct row_builder *builder, int column) {
    return logged(builder, &builder->numbers[column], column);
}

static struct logged_vector vector_of(const struct row_builder *builder,
                                      const struct log_number numbers[3], unsigned given, int x) {
    const struct compass *compass = &builder->reading->frame.compass;
    struct logged_vector vector = {logged(builder, &numbers[compass->east], x + compass->east),
                                   logged(builder, &numbers[compass->north], x + compass->north)};
    if (compass->up >= 0 && given & column_bit(compass->up)) {
        vector.up = numbers[compass->up].value * builder->choice.scales[x + compass->up];
    }
    vector.north.value = vector.north.value * compass->north_sign + 0.0;
    return vector;
}

static struct logged_vector vector_at(const struct row_builder *builder, enum log_column x) {
    return vector_of(builder, &builder->numbers[x], builder->given >> x, (int)x);
}

/* The yaw is in degrees. sin(b + e) is within |cos b| e + e²/2 of sin b, and likewise cos. */
static struct logged_vector heading_of_yaw(const struct log_frame *frame, struct logged yaw) {
    const double bearing = bearing_of_angle(AXES_INFO[frame->axes].yaw, yaw.value) * DEGREE;
    const double error = yaw.rounding * DEGREE;
    const double east = sin(bearing);
    const double north = cos(bearing);
    return (struct logged_vector){{east, (fabs(north) + error / 2) * error},
                                  {north, (fabs(east) + error / 2) * error}};
}

/* Forward is the first or the third column of the rotation's matrix, which is the same for either
 * hand. Each entry is a sum of products in which each part of q appears twice, so an error e in
 * each moves it by at most 2 e (|x| + |y| + |z| + |w|) + 4 e². */
static struct logged_vector heading_of_rotation(const struct log_frame *frame,
                                                const struct logged q[4]) {
    double error = 0;
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        error = q[i].rounding > error ? q[i].rounding : error;
        sum += fabs(q[i].value);
    }
    const double x = q[0].value;
    const double y = q[1].value;
    const double z = q[2].value;
    const double w = q[3].value;
    const double along_x[3] = {w * w + x * x - y * y - z * z, 2 * (x * y + w * z),
                               2 * (x * z - w * y)};
    const double along_z[3] = {2 * (x * z + w * y), 2 * (y * z - w * x),
                               w * w - x * x - y * y + z * z};
    const double *axis = frame->axes == AXES_UNITY || frame->axes == AXES_GODOT ? along_z : along_x;
    const struct compass *compass = &frame->compass;
    /* Beyond a float, the check would have no side for it. */
    const double size = sum > 4 ? 16 / (sum * sum) : 1;
    const double scale = frame->axes == AXES_GODOT ? -size : size;
    const double rounding = (2 * sum + 4 * error) * error * size;
    return (struct logged_vector){{scale * axis[compass->east], rounding},
                                  {scale * compass->north_sign * axis[compass->north], rounding},
                                  compass->up >= 0 ? scale * axis[compass->up] : 0};
}

static void add_heading(const struct row_builder *builder, struct log_row *row) {
    const struct log_frame *frame = &builder->reading->frame;
    if (frame->heading_form == HEADING_AS_VECTOR) {
        row->heading = vector_at(builder, COLUMN_HX);
    } else if (frame->heading_form == HEADING_AS_ROTATION) {
        struct logged q[4];
        for (int i = 0; i < 4; i++) {
            q[i] = logged_at(builder, COLUMN_QX + i);
        }
        row->heading = heading_of_rotation(frame, q);
    } else {
        row->yaw = logged_at(builder, (int)builder->choice.yaw);
        /* Euler angles that pitch past the vertical face the other way. */
        if (builder->choice.yaw < COLUMN_YAW && builder->given & column_bit(COLUMN_QX) &&
            cos(logged_at(builder, COLUMN_QX).value * DEGREE) < 0) {
            row->yaw.value += 180;
        }
        /* The game turned it to radians in floats. */
        row->yaw.rounding += 4 * FLT_EPSILON * fabs(row->yaw.value);
        row->heading = heading_of_yaw(frame, row->yaw);
    }
}

static void add_clock_time(struct row_builder *builder, struct log_row *row) {
    struct log_reading *reading = builder->reading;
    const struct log_number *clock = &builder->numbers[COLUMN_TIME];
    if (!builder->has_clock) {
        builder->has_clock = true;
        builder->clock_start = builder->clock_last = clock->value;
        warning_add(&reading->warning, "time is a time of day, so %s",
                    reading->needs_voyage_time ? "it is left out; for pace, log the seconds since "
                                                 "the unit set off"
                                               : "seconds are counted from the first row");
    }
    builder->clock_start -= HALF_DAY * round((builder->clock_last - clock->value) / HALF_DAY);
    builder->clock_last = clock->value;
    row->time =
        (struct logged){clock->value - builder->clock_start, power_of_ten(-clock->decimals)};
    if (reading->needs_voyage_time) {
        row->parts &= ~(unsigned)PART_TIME;
        reading->parts &= ~(unsigned)PART_TIME;
    }
}

static void add_time(struct row_builder *builder, struct log_row *row) {
    if (builder->time_is_clock) {
        add_clock_time(builder, row);
    } else {
        row->time = logged_at(builder, COLUMN_TIME);
        row->time.rounding = fmin(row->time.rounding, MAX_TIME_ROUNDING);
    }
}

/* A trace prints its targets as it does its positions, so one at [100, 0, 20] is not coarse. */
static void add_listed_sightings(struct row_builder *builder, struct log_row *row) {
    for (size_t i = 0; i < builder->answer_count && i < builder->target_count; i++) {
        const struct log_number *target = builder->targets[i];
        builder->sightings[i].target = vector_of(builder, target, ~0U, COLUMN_X);
        builder->sightings[i].index = i;
        row->is_finite &=
            is_finite(target[0].value) && is_finite(target[1].value) && is_finite(target[2].value);
        row->parts |= PART_TARGET | PART_SIDE;
        row->sighting_count++;
    }
}

static const char *id_at(const struct row_builder *builder, enum log_column column) {
    return builder->given & column_bit((int)column) ? builder->ids[column - COLUMN_UNIT_ID] : "";
}

/* MAX_IDS if there are too many, or memory has run out. */
static size_t number_of_id(json_t *ids, const char *id) {
    const json_t *known = json_object_get(ids, id);
    if (known) {
        return (size_t)json_integer_value(known);
    }
    const size_t count = json_object_size(ids);
    return count < MAX_IDS &&
                   json_object_set_new_nocheck(ids, id, json_integer((json_int_t)count)) == 0
               ? count
               : MAX_IDS;
}

static bool refuse_id(struct row_builder *builder, const json_t *ids, enum log_column column,
                      size_t line) {
    const char *name = COLUMN_NAMES[column];
    return json_object_size(ids) < MAX_IDS
               ? FAIL(&builder->reading->problem, "out of memory")
               : FAIL_AT(
                     builder, line, "%s may have up to 4,096 different values%s", name,
                     unless_in_window(builder->reading->options,
                                      in_words("; to ignore it, give --columns %s=", name).text));
}

static bool add_sighting(struct row_builder *builder, struct log_row *row) {
    const size_t index = builder->choice.used & column_bit(COLUMN_TARGET_ID)
                             ? number_of_id(builder->target_ids, id_at(builder, COLUMN_TARGET_ID))
                             : 0;
    const keel_side answer = row->parts & PART_SIDE
                                 ? builder->answers[builder->choice.side - COLUMN_SIDE]
                                 : KEEL_SIDE_ERROR;
    builder->sightings[row->sighting_count++] =
        (struct sighting){vector_at(builder, COLUMN_TX), answer, index};
    return index < MAX_IDS || refuse_id(builder, builder->target_ids, COLUMN_TARGET_ID, row->line);
}

static bool fill_row(struct row_builder *builder, struct log_row *row) {
    const unsigned given = builder->given & builder->choice.used;
    if (!note_numbers(builder, given, row)) {
        return false;
    }
    row->parts = choice_parts(&builder->choice, given);
    if (row->parts & PART_POSITION) {
        row->position = vector_at(builder, COLUMN_X);
    }
    if (row->parts & PART_HEADING) {
        add_heading(builder, row);
    }
    if (row->parts & PART_TIME) {
        add_time(builder, row);
    }
    if (row->parts & PART_SIDE &&
        builder->answers[builder->choice.side - COLUMN_SIDE] == KEEL_SIDE_ERROR) {
        row->parts &= ~(unsigned)PART_SIDE;
    }
    builder->choice.keeps_side |= has_parts(row->parts, PART_SIDE);
    if (row->parts & PART_TARGET) {
        return add_sighting(builder, row);
    }
    add_listed_sightings(builder, row);
    return true;
}

/* With one unit picked, or in a table of points, the ids are kept only for messages. */
static bool name_unit(struct row_builder *builder, struct log_row *row) {
    const struct log_reading *reading = builder->reading;
    const size_t number = number_of_id(builder->units, row->unit_id);
    row->unit = reading->options->only[0] ? 1 : number + 1;
    return number < MAX_IDS || reading->options->only[0] || reading->is_path ||
           refuse_id(builder, builder->units, builder->choice.unit, row->line);
}

bool builder_end_row(struct row_builder *builder, size_t line) {
    struct log_reading *reading = builder->reading;
    const struct column_choice *choice = &builder->choice;
    struct log_row row = {++reading->rows,
                          line,
                          .is_finite = true,
                          .unit_id = id_at(builder, choice->unit),
                          .frame = &reading->frame,
                          .run = builder->run,
                          .sightings = builder->sightings};
    if (!reading->sink) {
        return reading->rows < ROWS_LOOKED_AT &&
               (reading->preview || !has_parts(reading->parts, reading->needed));
    }
    if (builder_row_is_bad(builder)) {
        return refuse_row(builder, line);
    }
    const bool has_ids = choice->used & column_bit((int)choice->unit);
    if (has_ids && (row.unit_id[0] || builder->given & column_bit(COLUMN_X)) &&
        !name_unit(builder, &row)) {
        return false;
    }
    if (reading->options->only[0] && strcmp(row.unit_id, reading->options->only) != 0) {
        return true;
    }
    builder->rows_kept++;
    return fill_row(builder, &row) && reading->sink(reading->context, &row, &reading->problem);
}

void skip_line(struct skipped_lines *skipped, size_t line) {
    skipped->first = skipped->count++ == 0 ? line : skipped->first;
}

void builder_warn_of_cut(struct row_builder *builder, size_t line) {
    const size_t rows = builder->reading->rows;
    warning_add(&builder->reading->warning,
                "the file is cut off in line %zu; the %zu whole %s read", line, rows,
                rows == 1 ? "row before that is" : "rows before that are");
}

static void warn_of_skipped(struct problem *warning, struct skipped_lines skipped,
                            const char *what) {
    if (skipped.count == 1) {
        warning_add(warning, "line %zu is %s, and is left out", skipped.first, what);
    } else if (skipped.count > 1) {
        warning_add(warning, "line %zu is %s, and is left out, with %zu more like it",
                    skipped.first, what, skipped.count - 1);
    }
}

bool builder_finish(struct row_builder *builder) {
    struct log_reading *reading = builder->reading;
    warn_of_skipped(&reading->warning, builder->strays, "not a row");
    warn_of_skipped(&reading->warning, builder->totals, "a total");
    reading->ignored = reading->is_trace ? (struct name_list){0} : choice_ignored(&builder->choice);
    if (reading->rows == 0) {
        return FAIL(&reading->problem, "the file has no whole row");
    }
    if (builder->rows_kept > 0 || !reading->sink) {
        return true;
    }
    struct problem ids = {""};
    void *at = json_object_iter(builder->units);
    for (size_t i = 0; at && i <= LISTED_IDS; i++, at = json_object_iter_next(builder->units, at)) {
        problem_join(&ids, ", ", "%.40s", i < LISTED_IDS ? json_object_iter_key(at) : "and more");
    }
    return FAIL(&reading->problem, "no row is of the unit \"%.40s\"; the units are %s",
                reading->options->only, ids.text);
}
