/* A scene as a whole program, which prints the trace's salvos: its script as data, and one fixed
 * loop on a fleet. It is made of numbers and fixed words alone, so no text of the user's is ever in
 * it. */
#include "export_forms.h"
#include "json_write.h"
#include "program_languages.h"

#include <ctype.h>
#include <string.h>

/* ---- Source code, in lines of at most 100 columns ---- */

enum { SOURCE_COLUMNS = 100, HANGING_INDENT = 4, MAX_PLAIN_DIGITS = 7, MAX_POINTS_BESIDE_NAME = 2 };

/* A name, a number or an expression. */
struct term {
    char text[SOURCE_COLUMNS];
};

/* Starts zeroed, but for the stream. What is written ends with a newline. */
struct source_text {
    FILE *stream;
    char piece[2 * SOURCE_COLUMNS]; /* since the last place where a line may break */
    size_t length, column, indent;
    bool follows_space;
};

static void start_continuation(struct source_text *source) {
    source->column = source->indent + HANGING_INDENT;
    fprintf(source->stream, "\n%*s", (int)source->column, "");
}

static void write_piece(struct source_text *source) {
    source->piece[source->length] = '\0';
    if (source->column == 0) {
        source->indent = strspn(source->piece, " ");
    } else if (source->follows_space && source->column + 1 + source->length > SOURCE_COLUMNS) {
        start_continuation(source);
    } else if (source->follows_space) {
        fputc(' ', source->stream);
        source->column++;
    }
    fputs(source->piece, source->stream);
    source->column += source->length;
    source->length = 0;
    source->follows_space = false;
}

static void put_letter(struct source_text *source, char letter) {
    if (letter == '~' || letter == '\n' || source->length + 1 == sizeof source->piece) {
        write_piece(source);
    }
    if (letter == '~') {
        source->follows_space = true;
    } else if (letter == '\n') {
        fputc('\n', source->stream);
        source->column = 0;
    } else {
        source->piece[source->length++] = letter;
    }
}

/* What the start of a pattern stands for. Moves past it. */
static struct term take_from(const char **pattern, const struct term *terms) {
    const char letter = *(*pattern)++;
    return letter == '$' && terms && isdigit((unsigned char)**pattern) ? terms[*(*pattern)++ - '1']
                                                                       : (struct term){{letter}};
}

/* Stops at an @, and returns what follows it. */
static const char *source_put(struct source_text *source, const char *pattern,
                              const struct term *terms) {
    while (*pattern && *pattern != '@') {
        const struct term term = take_from(&pattern, terms);
        for (const char *letter = term.text; *letter; letter++) {
            put_letter(source, *letter);
        }
    }
    return pattern + (*pattern == '@');
}

static void append(struct term *term, const char *text) {
    const size_t length = strlen(term->text);
    snprintf(term->text + length, sizeof term->text - length, "%s", text);
}

static struct term term_filled(const char *pattern, const struct term *terms) {
    struct term filled = {""};
    while (*pattern) {
        append(&filled, take_from(&pattern, terms).text);
    }
    return filled;
}

/* C and C# both read it back to the same bits. A short whole number stays an integer. A long one
 * might not convert exactly, and -0 is not 0. */
static struct term literal(double value, bool single) {
    struct term term = {""};
    append(&term, value == 0 && signbit(value) ? "-0.0" : shortest_number(value, single).text);
    if (!strpbrk(term.text, ".e") && strlen(term.text) > MAX_PLAIN_DIGITS) {
        append(&term, ".0");
    }
    append(&term, single && strpbrk(term.text, ".e") ? "f" : "");
    return term;
}

static struct term number(double value) {
    return literal(value, false);
}

/* "ship 0 route" as ship_0_route, SHIP_0_ROUTE or Ship0Route. "plan.at_end" may be Plan.AtEnd. */
static struct term term_in_case(const char *words, enum letter_case letter_case) {
    struct term term = {""};
    size_t length = 0;
    for (size_t i = 0; words[i] && length + 1 < sizeof term.text; i++) {
        const bool starts_word = i == 0 || strchr(" _.", words[i - 1]);
        const bool is_upper =
            letter_case == UPPER_CASE || (letter_case == PASCAL_CASE && starts_word);
        if (words[i] != ' ' && words[i] != '_') {
            term.text[length++] = (char)(is_upper ? toupper((unsigned char)words[i]) : words[i]);
        } else if (letter_case != PASCAL_CASE) {
            term.text[length++] = '_';
        }
    }
    return term;
}

struct writer {
    struct source_text source;
    enum language_id language;
    const struct language *words;
    const struct scene *scene;
    const struct script *script;
};

#define PUT(writer, pattern, ...)                                                                  \
    source_put(&(writer)->source, pattern, (const struct term[]){__VA_ARGS__})
#define PUT_PLAIN(writer, pattern) source_put(&(writer)->source, pattern, NULL)
#define FILLED(pattern, ...) term_filled(pattern, (const struct term[]){__VA_ARGS__})

static struct term plain(const char *text) {
    return term_filled(text, NULL);
}

/* ---- Settings: the members of keel's structs ---- */

enum setting_kind { SETTING_REAL, SETTING_SIZE, SETTING_SWITCH, SETTING_WORD, SETTING_HEADING };

struct setting {
    const char *member; /* as in C. C# has the same words. */
    size_t offset;
    enum setting_kind kind;
    bool is_always_written; /* for the first that anyone changes */
    /* By value. A real may have words for -1 and 0. */
    const char *words[LANGUAGE_COUNT][4];
};

#define SETTING(type, member)                                                                      \
#member, offsetof(type, member),                                                               \
        _Generic(((type *)0)->member, double                                                       \
                 : SETTING_REAL, size_t                                                            \
                 : SETTING_SIZE, bool                                                              \
                 : SETTING_SWITCH, default                                                         \
                 : SETTING_WORD)
#define COURSE(member) SETTING(keel_course, member)
#define MOUNT(member) SETTING(keel_mount, member)

KNOWS_FIELDS(38);

static const struct setting COURSE_SETTINGS[] = {
    {COURSE(plan.mode),
     .words = {{"KEEL_MODE_STROKE", "KEEL_MODE_WAYPOINTS", "KEEL_MODE_BEZIER", "KEEL_MODE_CURVES"},
               {"Mode.Stroke", "Mode.Waypoints", "Mode.Bezier", "Mode.Curves"}}},
    {COURSE(plan.simplify.max_waypoints)},
    {COURSE(plan.simplify.tolerance)},
    {COURSE(plan.simplify.metric),
     .words = {{"KEEL_METRIC_SEGMENT", "KEEL_METRIC_LINE"}, {"Metric.Segment", "Metric.Line"}}},
    {COURSE(plan.tangents),
     .words = {{"KEEL_TANGENTS_CHAIN", "KEEL_TANGENTS_FIT"}, {"Tangents.Chain", "Tangents.Fit"}}},
    {COURSE(plan.tangent_size), .words = {{"KEEL_AUTO_SIZE"}, {"PlanOptions.AutoSize"}}},
    {COURSE(plan.jitter)},
    {COURSE(plan.closed)},
    {"plan.start_heading", 0, SETTING_HEADING},
    {COURSE(plan.turn_radius)},
    {COURSE(rudder_length)},
    {COURSE(clearance)},
    {COURSE(keep_clear)},
    {COURSE(sailing.speed), .is_always_written = true,
     .words = {{NULL, "0 /* the unit's */"}, {NULL, "0 /* the unit's */"}}},
    {COURSE(sailing.at_end), .words = {{"KEEL_END_STOP", "KEEL_END_LOOP", "KEEL_END_PINGPONG"},
                                       {"Ending.Stop", "Ending.Loop", "Ending.PingPong"}}},
    {COURSE(sailing.acceleration)},
    {COURSE(turn_acceleration)},
    {COURSE(sailing.start_speed)},
    {COURSE(sailing.head_start)},
    {NULL}};

static const struct setting MOUNT_SETTINGS[] = {
    {MOUNT(bearing)},
    {MOUNT(is_broadside)},
    {MOUNT(arc)},
    {MOUNT(right)},
    {MOUNT(forward)},
    {MOUNT(range), .is_always_written = true},
    {MOUNT(min_range)},
    {MOUNT(reload), .is_always_written = true},
    {MOUNT(shell_speed)},
    {MOUNT(lead), .words = {{"KEEL_LEAD_NONE", "KEEL_LEAD_LINEAR", "KEEL_LEAD_EXACT"},
                            {"Lead.None", "Lead.Linear", "Lead.Exact"}}},
    {NULL}};

/* Inlined, it has GCC warn of reads that a table's kinds rule out. */
__attribute__((noinline)) static double value_of(const void *owner, const struct setting *setting) {
    const void *member = (const char *)owner + setting->offset;
    switch (setting->kind) {
    case SETTING_REAL:
        return *(const double *)member;
    case SETTING_SIZE:
        return (double)*(const size_t *)member;
    case SETTING_SWITCH:
        return *(const bool *)member;
    case SETTING_WORD:
        return *(const int *)member;
    case SETTING_HEADING:
        break;
    }
    const keel_plan_options *plan = &((const keel_course *)owner)->plan;
    return plan->has_start_heading ? plan->start_heading : SETTING_NULL;
}

static bool have_same_settings(const void *a, const void *b, const struct setting *setting) {
    while (setting->member && value_of(a, setting) == value_of(b, setting)) {
        setting++;
    }
    return !setting->member;
}

static struct term assignment(const struct writer *writer, struct term owner,
                              const struct setting *setting, double value) {
    if (setting->kind == SETTING_HEADING) {
        return FILLED(writer->words->heading, owner, number(value));
    }
    const char *const *words = setting->words[writer->language];
    const char *word = setting->kind == SETTING_SWITCH ? (value != 0 ? "true" : "false")
                       : setting->kind == SETTING_WORD ? words[(int)value]
                       : value == -1 || value == 0     ? words[value == 0]
                                                       : NULL;
    return FILLED("$1.$2 = $3", owner, term_in_case(setting->member, writer->words->members),
                  word ? plain(word) : number(value));
}

/* ---- Names. Tuning that is the same as an earlier unit's goes by that name. ---- */

/* $1 in the words is the unit, as in "ship 1". */
static struct term unit_words(const struct writer *writer, const char *words, int id) {
    return FILLED(words, FILLED(is_ship(writer->scene, id) ? "ship $1" : "target $1",
                                number(scene_number(writer->scene, id))));
}

static struct term constant(const struct writer *writer, struct term words) {
    return term_in_case(words.text, writer->words->constants);
}

static struct term function(const struct writer *writer, struct term words) {
    return term_in_case(words.text, writer->words->members);
}

static struct term unit_name(const struct writer *writer, int id) {
    return constant(writer, id == NO_UNIT ? plain("no unit") : unit_words(writer, "$1", id));
}

static struct term island_name(const struct writer *writer, size_t index) {
    return constant(writer, FILLED("island $1", number((double)index)));
}

/* A unit's routes are numbered from 0. */
static struct term route_words(const struct writer *writer, const struct script_order *order) {
    int routes = 0;
    for (const struct script_order *earlier = writer->script->orders; earlier < order; earlier++) {
        routes += earlier->unit == order->unit && earlier->order.kind == KEEL_ORDER_ROUTE;
    }
    return FILLED("$1 route $2", unit_words(writer, "$1", order->unit), number(routes));
}

static bool share_course(const struct script_unit *a, const struct script_unit *b) {
    return have_same_settings(&a->course, &b->course, COURSE_SETTINGS);
}

static bool share_mounts(const struct script_unit *a, const struct script_unit *b) {
    bool same = a->mount_count == b->mount_count;
    for (size_t i = 0; same && i < a->mount_count; i++) {
        same = have_same_settings(&a->mounts[i], &b->mounts[i], MOUNT_SETTINGS);
    }
    return same;
}

typedef bool sharing(const struct script_unit *a, const struct script_unit *b);

static int first_to_share(const struct writer *writer, const struct script_unit *unit,
                          sharing *share) {
    const struct script_unit *first = writer->script->units;
    while (is_ship(writer->scene, first->id) != is_ship(writer->scene, unit->id) ||
           !share(first, unit)) {
        first++;
    }
    return first->id;
}

static struct term course_name(const struct writer *writer, const struct script_unit *unit) {
    return function(writer,
                    unit_words(writer, "$1 course", first_to_share(writer, unit, share_course)));
}

static struct term mounts_name(const struct writer *writer, const struct script_unit *unit) {
    return function(writer,
                    unit_words(writer, "$1 mounts", first_to_share(writer, unit, share_mounts)));
}

/* keel takes these from how the unit is moving, so an order need not set them. */
static keel_course course_of_order(const struct script_unit *unit, const keel_order *order) {
    keel_course course = order->course;
    course.plan.has_start_heading = unit->course.plan.has_start_heading;
    course.plan.start_heading = unit->course.plan.start_heading;
    course.sailing.start_speed = unit->course.sailing.start_speed;
    course.sailing.head_start = unit->course.sailing.head_start;
    return course;
}

static bool needs_own_course(const struct script_unit *unit, const keel_order *order) {
    const keel_course course = course_of_order(unit, order);
    keel_course usual = unit->course;
    usual.sailing.speed = 0;
    return order->has_course && !have_same_settings(&course, &usual, COURSE_SETTINGS);
}

static struct term route_course_name(const struct writer *writer,
                                     const struct script_order *order) {
    return function(writer, FILLED("$1 course", route_words(writer, order)));
}

/* ---- Tuning: what differs from the value that a thing would have anyway ---- */

static void write_settings(struct writer *writer, struct term name, const struct setting *setting,
                           const void *owner, const void *start, bool starts_from_keels) {
    for (; setting->member; setting++) {
        const double value = value_of(owner, setting);
        if (value != value_of(start, setting) ||
            (setting->is_always_written && starts_from_keels)) {
            PUT(writer, writer->words->statement, assignment(writer, name, setting, value));
        }
    }
}

/* An order's course starts from its unit's, and a unit's from keel's. */
static void write_course(struct writer *writer, struct term name, const keel_course *course,
                         const struct script_unit *unit) {
    const keel_course start = unit ? unit->course : keel_course_default();
    PUT(writer, writer->words->course_start, name,
        unit ? FILLED("$1()", course_name(writer, unit)) : plain(writer->words->default_course));
    write_settings(writer, plain("course"), COURSE_SETTINGS, course, &start, !unit);
    PUT_PLAIN(writer, writer->words->course_end);
}

static void write_mounts(struct writer *writer, const struct script_unit *unit) {
    const struct language *words = writer->words;
    const struct term heading[] = {mounts_name(writer, unit), number((double)unit->mount_count)};
    source_put(&writer->source, words->mounts_start, heading);
    for (size_t i = 0; i < unit->mount_count; i++) {
        const keel_mount *mount = &unit->mounts[i];
        const keel_mount start =
            mount->is_broadside ? keel_mount_broadside(mount->bearing < 0 ? KEEL_LEFT : KEEL_RIGHT)
                                : keel_mount_default(mount->bearing);
        const char *call =
            mount->is_broadside ? words->broadsides[mount->bearing > 0] : words->mount;
        const struct term name = FILLED("mounts[$1]", number((double)i));
        PUT(writer, words->statement,
            FILLED("$1 = $2", name, FILLED(call, number(mount->bearing))));
        write_settings(writer, name, MOUNT_SETTINGS, mount, &start, true);
    }
    source_put(&writer->source, words->mounts_end, heading);
}

static void write_tuning(struct writer *writer) {
    const struct script *script = writer->script;
    for (size_t i = 0; i < script->unit_count; i++) {
        const struct script_unit *unit = &script->units[i];
        if (first_to_share(writer, unit, share_course) == unit->id) {
            write_course(writer, course_name(writer, unit), &unit->course, NULL);
        }
        for (size_t k = 0; k < script->order_count; k++) {
            const struct script_order *order = &script->orders[k];
            if (order->unit == unit->id && needs_own_course(unit, &order->order)) {
                const keel_course course = course_of_order(unit, &order->order);
                write_course(writer, route_course_name(writer, order), &course, unit);
            }
        }
        if (unit->mount_count > 0 && first_to_share(writer, unit, share_mounts) == unit->id) {
            write_mounts(writer, unit);
        }
    }
}

/* ---- The scene ---- */

static void write_names(struct writer *writer) {
    for (size_t i = 0; i < writer->script->unit_count; i++) {
        PUT(writer, writer->words->unit_name, unit_name(writer, writer->script->units[i].id),
            number((double)i + 1));
    }
}

static struct term point_term(const char *pattern, vec3s point) {
    return FILLED(pattern, literal(point.x, true), literal(point.y, true), literal(point.z, true));
}

static void write_point_list(struct writer *writer, struct term name, const vec3s *points,
                             size_t count) {
    PUT(writer, writer->words->points_start, name);
    if (count > MAX_POINTS_BESIDE_NAME) {
        write_piece(&writer->source);
        start_continuation(&writer->source);
    }
    for (size_t i = 0; i < count; i++) {
        PUT(writer, i == 0 ? "$1" : ",~$1", point_term(writer->words->point, points[i]));
    }
    PUT_PLAIN(writer, writer->words->points_end);
}

static void write_points(struct writer *writer) {
    for (size_t i = 0; i < writer->script->order_count; i++) {
        const struct script_order *order = &writer->script->orders[i];
        if (order->order.count > 0) {
            write_point_list(writer, constant(writer, route_words(writer, order)),
                             order->order.points, order->order.count);
        }
    }
    for (size_t i = 0; i < writer->scene->island_count; i++) {
        const struct island *island = &writer->scene->islands[i];
        write_point_list(writer, island_name(writer, i), island->points, island->count);
    }
}

static void write_islands(struct writer *writer) {
    for (size_t i = 0; i < writer->scene->island_count; i++) {
        PUT(writer, writer->words->island, island_name(writer, i));
    }
}

static struct term member(const struct writer *writer, const char *name, struct term value) {
    return FILLED(writer->words->member, term_in_case(name, writer->words->members), value);
}

static void write_member_if(struct writer *writer, bool is_set, const char *name,
                            struct term value) {
    PUT(writer, is_set ? ",~$1" : "", member(writer, name, value));
}

static void write_units(struct writer *writer) {
    const struct language *words = writer->words;
    for (size_t i = 0; i < writer->script->unit_count; i++) {
        const struct script_unit *unit = &writer->script->units[i];
        PUT(writer, words->unit_start, unit_name(writer, unit->id));
        PUT(writer, "$1", member(writer, "course", course_name(writer, unit)));
        write_member_if(writer, writer->scene->units[unit->id].is_marker, "position",
                        point_term(words->vector, unit->pose.position));
        write_member_if(writer, unit->mount_count > 0, "mounts", mounts_name(writer, unit));
        PUT_PLAIN(writer, words->row_end);
    }
}

static const char *kind_word(keel_order_kind kind) {
    switch (kind) {
    case KEEL_ORDER_ROUTE:
        return "route";
    case KEEL_ORDER_STOP:
        return "stop";
    case KEEL_ORDER_SPEED:
        return "speed";
    case KEEL_ORDER_FOLLOW:
        return "follow";
    case KEEL_ORDER_ENGAGE:
        return "engage";
    case KEEL_ORDER_SINK:
        break;
    }
    return "sink";
}

/* The time is that of the order's tick, to a millisecond. The loop takes the nearest tick. */
static void write_order(struct writer *writer, const struct script_order *row) {
    const keel_order *order = &row->order;
    PUT(writer, writer->words->order_start, number(round(tick_seconds(row->tick) * 1000) / 1000),
        unit_name(writer, row->unit), constant(writer, plain(kind_word(order->kind))));
    if (order->count > 0) {
        PUT(writer, ",~$1",
            FILLED(writer->words->points, constant(writer, route_words(writer, row))));
    }
    const size_t earlier = is_ship(writer->scene, row->unit) ? 0 : writer->scene->ship_count;
    const struct script_unit *unit =
        writer->script->units + earlier + scene_number(writer->scene, row->unit);
    write_member_if(writer, needs_own_course(unit, order), "course",
                    route_course_name(writer, row));
    write_member_if(writer, row->other != NO_UNIT || order->kind == KEEL_ORDER_ENGAGE, "other",
                    unit_name(writer, row->other));
    write_member_if(writer, order->speed != 0 || order->kind == KEEL_ORDER_SPEED, "speed",
                    number(order->speed));
    write_member_if(writer, order->gap != 0, "gap", number(order->gap));
    write_member_if(writer, order->places, "places", plain("true"));
    write_member_if(writer, row->queued, "queued", plain("true"));
    PUT_PLAIN(writer, writer->words->row_end);
}

static void write_orders(struct writer *writer) {
    for (size_t i = 0; i < writer->script->order_count; i++) {
        write_order(writer, &writer->script->orders[i]);
    }
}

static void write_program(FILE *stream, const struct planned_scene *planned,
                          enum language_id language) {
    static void (*const SECTIONS[])(struct writer *) = {write_tuning,  write_names, write_points,
                                                        write_islands, write_units, write_orders};
    const struct scene *scene = &planned->scene;
    struct writer writer = {{stream}, language, &LANGUAGES[language], scene, &planned->script};
    const struct term terms[] = {number(planned_last_tick(planned)),
                                 unit_name(&writer, scene_ship(scene, 0)),
                                 unit_name(&writer, scene_ship(scene, scene->ship_count - 1)),
                                 number((double)writer.script->unit_count)};
    const char *rest = writer.words->data;
    for (size_t section = 0; section < sizeof SECTIONS / sizeof *SECTIONS; section++) {
        rest = source_put(&writer.source, rest, terms);
        SECTIONS[section](&writer);
    }
    PUT_PLAIN(&writer, rest);
    PUT_PLAIN(&writer, writer.words->loop);
}

void program_write_c(FILE *stream, const void *planned) {
    write_program(stream, planned, LANGUAGE_C);
}

void program_write_csharp(FILE *stream, const void *planned) {
    write_program(stream, planned, LANGUAGE_CSHARP);
}
