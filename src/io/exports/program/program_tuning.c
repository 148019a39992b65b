/* A value is written if it is not the one that it would have anyway. Speed, range and reload are
 * always written, since they are the first that anyone changes. */
#include "program_tuning.h"

static struct term assignment(const struct program_writer *writer, const char *owner,
                              enum field field, double value) {
    const struct setting_words *setting = &writer->language->settings[field];
    const char *word = value == SETTING_NULL ? setting->null_word
                       : setting->words[0]   ? setting->words[(int)value]
                                             : "$1";
    return FILLED(setting->assignment, term_filled(owner, NULL),
                  FILLED(word, term_of_double(value)));
}

/* An order's course starts from its unit's. */
static void write_course(struct program_writer *writer, struct route_id route) {
    const struct language *language = writer->language;
    const struct route_id owner = course_owner(writer->scene, route);
    if (owner.unit != route.unit || owner.order != route.order) {
        return;
    }
    const struct route_id first = {route.unit, FIRST_ROUTE};
    const bool is_order = route.order != FIRST_ROUTE;
    PUT(writer, language->course_start, course_function(writer, route),
        FILLED(is_order ? "$1()" : language->default_course, course_function(writer, first)));
    const struct course tuning = course_tuning(writer->scene, route);
    const struct course start = is_order ? course_tuning(writer->scene, first) : course_default();
    for (enum field field = 0; FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        const double value = course_field(&tuning, field);
        if (value != course_field(&start, field) || (field == FIELD_SPEED && !is_order)) {
            PUT(writer, language->setting, assignment(writer, "course", field, value));
        }
    }
    PUT_PLAIN(writer, language->course_end);
}

/* What a mount has from its unit, if any mount takes that; or else from keel. */
static double shared_value(const struct unit *unit, size_t count, enum field field,
                           bool *is_written) {
    const struct unit plain = unit_default();
    const struct mount mount = mount_default(0);
    const double usual = mount_field_in_force(&plain, &mount, field);
    const double value = mount_field_in_force(unit, &mount, field);
    bool is_taken = false;
    for (size_t i = 0; i < count; i++) {
        is_taken |= unit_mount_value(unit, i, field) == value;
    }
    *is_written =
        is_taken && (value != usual || field == FIELD_MOUNT_RANGE || field == FIELD_MOUNT_RELOAD);
    return is_taken ? value : usual;
}

/* Sets shared[field] to what each mount has afterwards. */
static void write_shared_settings(struct program_writer *writer, const struct unit *unit,
                                  size_t count, double shared[FIELD_COUNT]) {
    const struct language *language = writer->language;
    struct term lines[FIELD_MOUNT_SHELL_SPEED - FIELD_MOUNT_ARC + 2];
    size_t line_count = 0;
    const bool loops = count > 1;
    const char *mount = loops ? "mounts[i]" : "mounts[0]";
    for (enum field field = FIELD_MOUNT_ARC; field <= FIELD_MOUNT_SHELL_SPEED; field++) {
        bool is_written = false;
        shared[field] = shared_value(unit, count, field, &is_written);
        if (is_written) {
            lines[line_count++] = assignment(writer, mount, field, shared[field]);
        }
    }
    if (unit->lead != field_default(FIELD_LEAD)) {
        lines[line_count++] = assignment(writer, mount, FIELD_LEAD, unit->lead);
    }
    for (size_t i = 0; i < line_count; i++) {
        PUT_PLAIN(writer, loops && i == 0 ? language->every_mount_start : "");
        PUT(writer, loops ? language->every_mount_setting : language->setting, lines[i]);
        PUT_PLAIN(writer, loops && i + 1 == line_count ? language->every_mount_end : "");
    }
}

static void write_mounts(struct program_writer *writer, int id) {
    const struct language *language = writer->language;
    const struct unit *unit = &writer->scene->units[id];
    const size_t count = unit_mount_count(writer->scene, id);
    if (count == 0 || mounts_owner(writer->scene, id) != id) {
        return;
    }
    PUT(writer, language->mounts_start, mounts_function(writer, id));
    for (size_t i = 0; i < count; i++) {
        PUT_PLAIN(writer, i == 0 ? "" : ",~");
        PUT(writer, unit->mounts ? language->mount : language->broadsides[i],
            term_of_double(unit_mount_value(unit, i, FIELD_MOUNT_BEARING)));
    }
    PUT_PLAIN(writer, language->mount_list_end);
    double shared[FIELD_COUNT];
    write_shared_settings(writer, unit, count, shared);
    for (size_t i = 0; i < count; i++) {
        const struct term mount = FILLED("mounts[$1]", term_of_double((double)i));
        for (enum field field = FIELD_MOUNT_ARC; field <= FIELD_MOUNT_SHELL_SPEED; field++) {
            const double value = unit_mount_value(unit, i, field);
            if (value != shared[field]) {
                PUT(writer, language->setting, assignment(writer, mount.text, field, value));
            }
        }
    }
    PUT_PLAIN(writer, language->mounts_end);
}

static void write_gaps(struct program_writer *writer) {
    const char *before = "\n";
    for (size_t i = 0; i < writer->scene->ship_count; i++) {
        const int id = scene_ship(writer->scene, i);
        const struct unit *ship = &writer->scene->units[id];
        if (ship->follows != NO_UNIT) {
            PUT_PLAIN(writer, before);
            PUT(writer, writer->language->gap, unit_constant(writer, "$1 gap", id),
                term_of_double(ship->gap));
            before = "";
        }
    }
}

void write_tuning(struct program_writer *writer) {
    write_gaps(writer);
    for (size_t i = 0; i < program_ship_count(writer); i++) {
        const int id = writer->scene->ids[i];
        const struct unit *unit = &writer->scene->units[id];
        if (has_tuned_course(writer->scene, id)) {
            write_course(writer, (struct route_id){id, FIRST_ROUTE});
        }
        for (size_t k = 0; k < unit->order_count; k++) {
            if (unit->orders[k].kind == ORDER_ROUTE) {
                write_course(writer, (struct route_id){id, (int)k});
            }
        }
        write_mounts(writer, id);
    }
}
