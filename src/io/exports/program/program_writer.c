#include "program_writer.h"

size_t program_ship_count(const struct program_writer *writer) {
    return writer->parts & MANY_SHIPS ? scene_unit_count(writer->scene) : 1;
}

static struct term name_in_case(const struct program_writer *writer, const char *words,
                                struct route_id route, enum letter_case letter_case) {
    const char *unit = writer->parts & ONE_SHIP             ? "ship"
                       : is_ship(writer->scene, route.unit) ? "ship $1"
                                                            : "target $1";
    struct term owner = FILLED(unit, term_of_double(scene_number(writer->scene, route.unit)));
    if (route.order != FIRST_ROUTE) {
        owner = FILLED("$1 order $2", owner, term_of_double(route.order));
    }
    return term_in_case(FILLED(words, owner).text, letter_case);
}

struct term constant_name(const struct program_writer *writer, const char *words,
                          struct route_id route) {
    return name_in_case(writer, words, route, writer->language->constants);
}

struct term unit_constant(const struct program_writer *writer, const char *words, int unit) {
    return constant_name(writer, words, (struct route_id){unit, FIRST_ROUTE});
}

struct term course_function(const struct program_writer *writer, struct route_id route) {
    return name_in_case(writer, "$1 course", course_owner(writer->scene, route),
                        writer->language->functions);
}

struct term mounts_function(const struct program_writer *writer, int unit) {
    return name_in_case(writer, "arm $1",
                        (struct route_id){mounts_owner(writer->scene, unit), FIRST_ROUTE},
                        writer->language->functions);
}
