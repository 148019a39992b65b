/* Guesses what each of a log's own columns holds. */
#include "log_file.h"

#include "log_cells.h"

#include <ctype.h>
#include <string.h>

enum { FEWEST_RETURNS = 4 };

static void note_cell(struct preview_column *column, const char *cell, size_t length) {
    const size_t kept = length < PREVIEW_CELL_SIZE ? length : PREVIEW_CELL_SIZE - 1;
    const bool is_as_first = column->cell_count == 0 || (strlen(column->cells[0]) == kept &&
                                                         memcmp(column->cells[0], cell, kept) == 0);
    column->returns += is_as_first && column->has_left_first;
    column->has_left_first = !is_as_first;
    keel_side side = KEEL_SIDE_ERROR;
    bool is_true = false;
    if (boolean_parse(cell, length, &is_true) && !memchr(cell, '.', length)) {
        /* A word is an answer even if it never changes, but a height may be always 0. */
        column->answers |= length > 1 ? 3 : is_true ? 1 : 2;
    } else {
        column->answers |= side_parse(cell, length, &side) ? 3U * (side != KEEL_SIDE_ERROR) : 4;
    }
}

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
    if (length > 0) {
        note_cell(column, cell, length);
    }
    if (length > 0 && column->cell_count < PREVIEW_ROWS) {
        snprintf(column->cells[column->cell_count++], PREVIEW_CELL_SIZE, "%.*s",
                 length < PREVIEW_CELL_SIZE ? (int)length : PREVIEW_CELL_SIZE, cell);
    }
}

bool preview_has_answers(const struct log_preview *preview) {
    bool has = false;
    for (size_t i = 0; i < preview->count; i++) {
        has |= preview->columns[i].answers == 3;
    }
    return has && preview->rows > 1 && !preview->is_trace;
}

bool may_name_ships(const char *name) {
    static const char *const NAMES[] = {"id", "ship", "unit", "name", "entity", "actor", NULL};
    return word_index(name, NAMES) >= 0;
}

/* A row's number comes back too, when the game is run again; but not at the same time. */
bool preview_shows_ships(const struct log_preview *preview, const char *name) {
    size_t returns = 0;
    bool shares_times = false;
    for (const struct preview_column *column = preview->columns;
         column < preview->columns + preview->count; column++) {
        returns = strcmp(column->name, name) == 0 ? column->returns : returns;
        shares_times |=
            same_word(column->name, "time") && strcmp(column->cells[0], column->cells[1]) == 0;
    }
    return returns >= (shares_times ? 1 : FEWEST_RETURNS);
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

static enum log_column guess(const struct log_preview *preview,
                             const struct preview_column *column) {
    static const char *const LEFTS[] = {"left", "port", NULL};
    static const char *const RIGHTS[] = {"right", "starboard", NULL};
    static const char AXIS_LETTERS[] = "xyzw";
    char name[COLUMN_NAME_SIZE] = "";
    size_t length = 0;
    for (const char *c = column->name; *c && *c != '(' && *c != '['; c++) {
        if (isalnum((unsigned char)*c)) {
            name[length++] = (char)tolower((unsigned char)*c);
        }
    }
    keel_side side = KEEL_SIDE_ERROR;
    if (column->answers == 3 && side_parse(column->cells[0], strlen(column->cells[0]), &side)) {
        return COLUMN_SIDE;
    }
    if (same_word(name, "rotation")) {
        return COLUMN_YAW_RAD;
    }
    if (strstr(name, "yaw")) {
        return strstr(name, "rad") ? COLUMN_YAW_RAD : COLUMN_YAW;
    }
    if (contains_any(name, LEFTS) || contains_any(name, RIGHTS)) {
        bool value = false;
        const char *cell = column->cells[0];
        return !boolean_parse(cell, strlen(cell), &value) ? COLUMN_COUNT
               : contains_any(name, LEFTS)                ? COLUMN_IS_LEFT
                                                          : COLUMN_IS_RIGHT;
    }
    if (may_name_ships(name)) {
        return !same_word(name, "id") || preview_shows_ships(preview, column->name) ? COLUMN_UNIT_ID
                                                                                    : COLUMN_COUNT;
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
                rank == MATCH_NONE ? guess(preview, &preview->columns[i]) : match.column;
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
    for (int column = 0; column < COLUMN_COUNT; column++) {
        renames->is_renamed[column] = true;
        renames->names[column][0] = '\0';
    }
    for (size_t i = 0; i < preview->count; i++) {
        if (roles[i] != COLUMN_COUNT) {
            memcpy(renames->names[roles[i]], preview->columns[i].name, COLUMN_NAME_SIZE);
        }
    }
}
