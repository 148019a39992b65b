#include "log_preview.h"

#include "log_cells.h"
#include "problem.h"
#include "words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void preview_add(struct log_preview *preview, const char *name, const char *cell, size_t length) {
    size_t index = 0;
    while (index < preview->count && strcmp(preview->columns[index].name, name) != 0) {
        index++;
    }
    if (index == PREVIEW_COLUMNS || !name[0] || strlen(name) >= COLUMN_NAME_SIZE) {
        return;
    }
    struct preview_column *column = &preview->columns[index];
    if (index == preview->count) {
        preview->count++;
        snprintf(column->name, sizeof column->name, "%s", name);
    }
    if (length > 0 && column->cell_count < PREVIEW_ROWS) {
        snprintf(column->cells[column->cell_count++], PREVIEW_CELL_SIZE, "%.*s",
                 length < PREVIEW_CELL_SIZE ? (int)length : PREVIEW_CELL_SIZE, cell);
    }
}

/* Only words such as left and right. */
static bool has_only_sides(const struct preview_column *column) {
    bool has_side = false;
    for (size_t i = 0; i < column->cell_count; i++) {
        keel_side side = KEEL_SIDE_ERROR;
        if (!side_parse(column->cells[i], strlen(column->cells[i]), &side)) {
            return false;
        }
        has_side |= side != KEEL_SIDE_ERROR;
    }
    return has_side;
}

static bool contains_any(const char *name, const char *const *words) {
    while (*words && !strstr(name, *words)) {
        words++;
    }
    return *words;
}

static enum log_column guess_vector_part(const char *name, unsigned axis) {
    static const char *const HEADINGS[] = {"fwd", "forw", "head", "dir", "fac", NULL};
    static const char *const TARGETS[] = {"targ", "tgt", "enemy", "foe", NULL};
    static const char *const POSITIONS[] = {"pos", "loc", "ship", "player", "unit", "own", NULL};
    if (strstr(name, "quat")) {
        return COLUMN_QX + axis;
    }
    const bool is_heading = contains_any(name, HEADINGS);
    const bool is_target = contains_any(name, TARGETS);
    if (axis == 3 || (is_heading && is_target) || strstr(name, "vel") || strstr(name, "rot")) {
        return COLUMN_COUNT;
    }
    if (is_heading || is_target) {
        return (is_heading ? COLUMN_HX : COLUMN_TX) + axis;
    }
    return contains_any(name, POSITIONS) || (name[0] == 'p' && !name[2]) ? COLUMN_X + axis
                                                                         : COLUMN_COUNT;
}

static enum log_column guess(const struct preview_column *column) {
    static const char *const UNITS[] = {"id", "ship", "unit", "name", "entity", "actor"};
    static const char AXIS_LETTERS[] = "xyzw";
    char name[COLUMN_NAME_SIZE] = "";
    size_t length = 0;
    for (const char *c = column->name; *c && *c != '(' && *c != '['; c++) {
        if (isalnum((unsigned char)*c)) {
            name[length++] = (char)tolower((unsigned char)*c);
        }
    }
    if (has_only_sides(column)) {
        return COLUMN_SIDE;
    }
    if (strstr(name, "yaw")) {
        return strstr(name, "rad") ? COLUMN_YAW_RAD : COLUMN_YAW;
    }
    if (strstr(name, "left") || strstr(name, "right")) {
        bool value = false;
        const char *cell = column->cells[0];
        return !boolean_parse(cell, strlen(cell), &value) ? COLUMN_COUNT
               : strstr(name, "left")                     ? COLUMN_IS_LEFT
                                                          : COLUMN_IS_RIGHT;
    }
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (same_word(name, UNITS[i])) {
            /* In some logs these number the rows. */
            return column->cell_count > 0 && !same_word(name, "id") ? COLUMN_UNIT_ID : COLUMN_COUNT;
        }
    }
    if (same_word(name, "t") || same_word(name, "seconds") || same_word(name, "gametime")) {
        return COLUMN_TIME;
    }
    const char *axis = length >= 2 ? strchr(AXIS_LETTERS, name[length - 1]) : NULL;
    return axis ? guess_vector_part(name, (unsigned)(axis - AXIS_LETTERS)) : COLUMN_COUNT;
}

void preview_guess(const struct log_preview *preview, const struct column_renames *renames,
                   enum log_column roles[PREVIEW_COLUMNS]) {
    unsigned taken = 0;
    for (size_t i = 0; i < preview->count; i++) {
        roles[i] = COLUMN_COUNT;
    }
    for (int rank = MATCH_RENAMED; rank >= MATCH_NONE; rank--) {
        for (size_t i = 0; i < preview->count; i++) {
            const struct column_match match = column_match(renames, preview->columns[i].name);
            if ((int)match.rank != rank) {
                continue;
            }
            const enum log_column role =
                rank == MATCH_NONE ? guess(&preview->columns[i]) : match.column;
            if (role != COLUMN_COUNT && !(taken & column_bit((int)role)) &&
                (rank != MATCH_NONE || !renames->is_renamed[role])) {
                roles[i] = role;
                taken |= column_bit((int)role);
            }
        }
    }
}

void preview_rename(const struct log_preview *preview, const enum log_column roles[PREVIEW_COLUMNS],
                    struct column_renames *renames) {
    static const struct column_renames NONE;
    *renames = NONE;
    for (size_t i = 0; i < preview->count; i++) {
        const enum log_column usual = column_match(&NONE, preview->columns[i].name).column;
        if (usual != COLUMN_COUNT) {
            renames->is_renamed[usual] = true;
        }
        if (roles[i] != COLUMN_COUNT) {
            renames->is_renamed[roles[i]] = true;
            memcpy(renames->names[roles[i]], preview->columns[i].name, COLUMN_NAME_SIZE);
        }
    }
}
