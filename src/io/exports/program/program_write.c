#include "program_write.h"

#include "planned_scene.h"
#include "program_tuning.h"

enum { MAX_POINTS_BESIDE_NAME = 2 };

static void write_unit_names(struct program_writer *writer) {
    for (size_t i = 0; i < scene_unit_count(writer->scene); i++) {
        PUT(writer, writer->language->unit_name, unit_constant(writer, "$1", writer->scene->ids[i]),
            term_of_double((double)i));
    }
}

static void put_point(struct program_writer *writer, const char *pattern, vec3s point) {
    PUT(writer, pattern, term_of_float(point.x), term_of_float(point.y), term_of_float(point.z));
}

static void write_point_list(struct program_writer *writer, struct term name, const vec3s *points,
                             size_t count) {
    PUT(writer, writer->language->points_start, name);
    if (count > MAX_POINTS_BESIDE_NAME) {
        source_break(&writer->source);
    }
    for (size_t i = 0; i < count; i++) {
        PUT_PLAIN(writer, i == 0 ? "" : ",~");
        put_point(writer, writer->language->point, points[i]);
    }
    PUT_PLAIN(writer, writer->language->points_end);
}

static struct term island_name(const struct program_writer *writer, size_t index) {
    return term_in_case(FILLED("island $1", term_of_double((double)index)).text,
                        writer->language->constants);
}

static struct term points_name(const struct program_writer *writer, int id) {
    const bool lies_still = writer->scene->units[id].course.point_count == 1;
    return unit_constant(writer, lies_still ? "$1 place" : "$1 route", id);
}

static void write_points(struct program_writer *writer) {
    const struct scene *scene = writer->scene;
    for (size_t i = 0; i < program_ship_count(writer); i++) {
        const int id = scene->ids[i];
        const struct unit *unit = &scene->units[id];
        if (unit->follows == NO_UNIT && unit->course.point_count > 0) {
            write_point_list(writer, points_name(writer, id), unit->course.points,
                             unit->course.point_count);
        }
        for (size_t k = 0; k < unit->order_count; k++) {
            const struct course *course = &unit->orders[k].course;
            if (unit->orders[k].kind == ORDER_ROUTE) {
                write_point_list(writer, constant_name(writer, "$1", (struct route_id){id, (int)k}),
                                 course->points + 1, course->point_count - 1);
            }
        }
    }
    for (size_t i = 0; i < scene->island_count; i++) {
        write_point_list(writer, island_name(writer, i), scene->islands[i].points,
                         scene->islands[i].count);
    }
}

static void write_targets(struct program_writer *writer) {
    for (size_t i = 0; i < writer->scene->target_count; i++) {
        put_point(writer, writer->language->target,
                  writer->scene->units[scene_target(writer->scene, i)].course.points[0]);
    }
}

static void write_islands(struct program_writer *writer) {
    for (size_t i = 0; i < writer->scene->island_count; i++) {
        PUT(writer, writer->language->island, island_name(writer, i));
    }
}

static struct term target_term(const struct program_writer *writer, int unit, int engaged) {
    const struct language *language = writer->language;
    const int target = target_in_force(writer->scene, unit, engaged);
    const bool has_table = writer->parts & ONE_SHIP;
    if (target == NO_UNIT) {
        return term_filled(has_table ? language->no_table_target : language->no_unit, NULL);
    }
    return has_table
               ? FILLED(language->table_target, term_of_double(scene_number(writer->scene, target)))
               : unit_constant(writer, "$1", target);
}

static struct route_id route_before(const struct scene *scene, struct route_id id) {
    while (id.order > FIRST_ROUTE && scene->units[id.unit].orders[id.order].kind != ORDER_ROUTE) {
        id.order--;
    }
    return id;
}

/* The time is that of the order's tick, to a millisecond. The loop takes the nearest tick. */
static void write_orders(struct program_writer *writer) {
    const struct language *language = writer->language;
    struct order_cursor cursor = {{0}};
    struct route_id id;
    while (next_order(writer->scene, &cursor, &id)) {
        const struct order *order = &writer->scene->units[id.unit].orders[id.order];
        PUT(writer, language->order_start,
            term_of_double(round(tick_seconds(order_tick(order)) * 1000) / 1000));
        PUT(writer, writer->parts & MANY_SHIPS ? language->order_unit : "",
            unit_constant(writer, "$1", id.unit));
        if (order->kind == ORDER_ROUTE) {
            PUT(writer, language->route_order, constant_name(writer, "$1", id),
                course_function(writer, id));
        } else if (order->kind == ORDER_STOP) {
            PUT(writer, language->stop_order,
                course_function(writer, route_before(writer->scene, id)));
        } else {
            PUT(writer, language->engage_order, target_term(writer, id.unit, order->engaged));
        }
    }
}

static struct term ship_term(const struct program_writer *writer, int id) {
    return FILLED(writer->parts & ONE_SHIP ? "ship" : "ships[$1]", unit_constant(writer, "$1", id));
}

static void write_creation(struct program_writer *writer, int id) {
    const struct language *language = writer->language;
    const struct unit *unit = &writer->scene->units[id];
    if (unit->follows != NO_UNIT) {
        PUT(writer, language->create_follower, ship_term(writer, id),
            ship_term(writer, unit->follows), unit_constant(writer, "$1 gap", id));
        return;
    }
    PUT(writer, language->create,
        writer->parts & ONE_SHIP ? term_filled(language->only_ship, NULL) : ship_term(writer, id),
        FILLED(unit->course.point_count > 0 ? language->points : language->no_points,
               points_name(writer, id)),
        FILLED(has_tuned_course(writer->scene, id) ? "$1()" : language->default_course,
               course_function(writer, (struct route_id){id, FIRST_ROUTE})),
        term_filled(writer->parts & WITH_LAND ? "land" : language->no_land, NULL));
}

static void write_ships(struct program_writer *writer) {
    for (size_t i = 0; i < program_ship_count(writer); i++) {
        const int id = writer->scene->ids[i];
        write_creation(writer, id);
        if (unit_mount_count(writer->scene, id) > 0) {
            PUT(writer, writer->language->arm, ship_term(writer, id), mounts_function(writer, id));
        } else if (is_ship(writer->scene, id)) {
            PUT(writer, writer->language->disarm, ship_term(writer, id));
        }
    }
}

static void write_engagements(struct program_writer *writer) {
    for (size_t i = 0; i < program_ship_count(writer); i++) {
        const int id = writer->scene->ids[i];
        const int engaged = writer->scene->units[id].engaged;
        if (writer->parts & ONE_SHIP) {
            PUT(writer, writer->language->engage_only, target_term(writer, id, engaged));
        } else if (target_in_force(writer->scene, id, engaged) != NO_UNIT) {
            PUT(writer, writer->language->engage, unit_constant(writer, "$1", id),
                target_term(writer, id, engaged));
        }
    }
}

static void write_program(FILE *stream, const struct planned_scene *planned,
                          const struct language *language) {
    static void (*const SECTIONS[])(struct program_writer *) = {
        [SECTION_TUNING] = write_tuning,   [SECTION_UNIT_NAMES] = write_unit_names,
        [SECTION_POINTS] = write_points,   [SECTION_TARGETS] = write_targets,
        [SECTION_ISLANDS] = write_islands, [SECTION_ORDERS] = write_orders,
        [SECTION_SHIPS] = write_ships,     [SECTION_ENGAGEMENTS] = write_engagements};
    const struct scene *scene = &planned->scene;
    struct program_writer writer = {{stream}, language, scene, program_parts(scene)};
    const struct term counts[] = {term_of_double(planned_last_tick(planned)),
                                  term_of_double((double)scene->ship_count),
                                  term_of_double((double)scene_unit_count(scene))};
    for (const struct program_block *block = language->blocks; block->text; block++) {
        if ((writer.parts & block->parts) != block->parts) {
            continue;
        }
        source_put(&writer.source, block->text, counts);
        if (block->section != SECTION_NONE) {
            SECTIONS[block->section](&writer);
        }
    }
}

void program_write_c(FILE *stream, const void *planned) {
    write_program(stream, planned, &LANGUAGE_C);
}

void program_write_csharp(FILE *stream, const void *planned) {
    write_program(stream, planned, &LANGUAGE_CSHARP);
}
