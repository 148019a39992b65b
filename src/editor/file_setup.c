#include "file_setup.h"

#include "scene_open.h"

#include <stdlib.h>
#include <string.h>

/* Of a position, a yaw, a target and an answer, all but one. */
enum { FEWEST_COLUMNS_OF_A_LOG = 5 };

static const char ANSWERS_FILE[] = "log-answers.txt";

static void list_paths(struct file_setup *setup) {
    struct contents contents;
    struct problem problem;
    if (file_read(setup->file.text, LARGEST_SCENE_FILE, &contents, &problem)) {
        godot_list_curves(contents.bytes, contents.size, &setup->paths);
        free(contents.bytes);
    }
}

/* As a table with no header is read, unless the user says otherwise. */
static void guess_bare_roles(struct file_setup *setup) {
    const size_t count = setup->preview.count;
    for (size_t i = 0; i < count; i++) {
        if (setup->roles[i] != COLUMN_COUNT) {
            return;
        }
    }
    const char *first = setup->preview.columns[0].name;
    const bool is_bare = strcmp(first, "1") == 0 || strcmp(first, "1.x") == 0;
    for (size_t i = 0; is_bare && count <= 3 && i < count; i++) {
        setup->roles[i] = (enum log_column)i;
    }
}

void file_setup_begin(struct file_setup *setup, const char *path, struct log_source text,
                      const struct log_options *options) {
    const struct log_options given = *options;
    const struct path file = path[0] ? path_absolute(path) : (struct path){""};
    memset(setup, 0, offsetof(struct file_setup, answers));
    setup->file = file;
    setup->text = text;
    setup->options = given;
    setup->options.in_window = true;
    setup->picking = NO_COLUMN;
    setup->is_godot = kind_of_file(file.text) == OPENED_GODOT;
    if (setup->is_godot) {
        list_paths(setup);
    } else {
        text.path = file.text;
        log_take_remarks(file.text, &setup->options);
        log_read_preview(text, &setup->options, &setup->preview);
    }
    preview_guess(&setup->preview, &setup->options.renames, setup->roles);
    guess_bare_roles(setup);
}

void file_setup_set_role(struct file_setup *setup, enum log_column role) {
    if (setup->picking == NO_COLUMN) {
        return;
    }
    for (size_t i = 0; i < setup->preview.count; i++) {
        setup->roles[i] = setup->roles[i] == role ? COLUMN_COUNT : setup->roles[i];
    }
    setup->roles[setup->picking] = role;
    setup->picking = NO_COLUMN;
}

void file_setup_set_axes(struct file_setup *setup, enum log_axes axes) {
    struct log_options *options = &setup->options;
    if ((axes == AXES_UNREAL) != (options->axes == AXES_UNREAL)) {
        options->units = UNITS_NOT_GIVEN;
        log_take_remarks(setup->file.text, options);
    }
    options->units = axes == AXES_UNREAL && !options->units ? UNITS_CM : options->units;
    options->axes = axes;
    options->has_axes = true;
}

static int count_roles(const struct file_setup *setup, enum log_column first, int size) {
    int count = 0;
    for (size_t i = 0; i < setup->preview.count; i++) {
        count += setup->roles[i] >= first && (int)setup->roles[i] < (int)first + size;
    }
    return count;
}

unsigned file_setup_parts(const struct file_setup *setup) {
    const bool has_heading = count_roles(setup, COLUMN_HX, 3) >= 2 ||
                             count_roles(setup, COLUMN_QX, 4) >= 3 ||
                             count_roles(setup, COLUMN_YAW, 2) > 0;
    return (count_roles(setup, COLUMN_X, 3) >= 2 ? PART_POSITION : 0U) |
           (has_heading ? PART_HEADING : 0U) |
           (count_roles(setup, COLUMN_TX, 3) >= 2 ? PART_TARGET : 0U) |
           (count_roles(setup, COLUMN_SIDE, 3) > 0 ? PART_SIDE : 0U);
}

bool file_setup_suggests_log(const struct file_setup *setup) {
    const unsigned parts = file_setup_parts(setup);
    return has_parts(parts, PART_HEADING | PART_TARGET) ||
           (setup->preview.count >= FEWEST_COLUMNS_OF_A_LOG &&
            (parts & PART_SIDE || preview_has_answers(&setup->preview)));
}

bool file_needs_columns(const char *path, const struct log_options *options) {
    struct file_setup setup;
    file_setup_begin(&setup, path, (struct log_source){0}, options);
    const bool is_log = file_setup_suggests_log(&setup);
    if (is_log || setup.preview.count < 2 || kind_of_file(path) != OPENED_TABLE) {
        return is_log;
    }
    struct scene_reading reading = {0};
    struct opened_as opened;
    const bool opens = scene_open(path, options, &reading, &opened);
    if (opens) {
        scene_free(&reading.scene);
    }
    return !opens && opened.lacks_columns;
}

/* A page cannot read back what it has written, so they are read only once. */
static void load_answers(struct file_setup *setup, const char *folder) {
    struct contents kept;
    struct problem problem;
    struct path path;
    if (!setup->answers[0] && folder[0] && path_join(&path, folder, ANSWERS_FILE) &&
        file_read(path.text, ANSWERS_SIZE - 1, &kept, &problem)) {
        memcpy(setup->answers, kept.bytes, kept.size);
        free(kept.bytes);
    }
}

static void write_answers(FILE *stream, const void *answers) {
    fputs(answers, stream);
}

/* A line is the values of --axes, --units and --columns, with spaces between. */
void file_setup_remember(struct file_setup *setup, const char *folder) {
    load_answers(setup, folder);
    struct column_renames renames;
    struct problem line;
    struct path path;
    preview_rename(&setup->preview, setup->roles, &renames);
    problem_set(&line, "%s %s ", AXES_INFO[setup->options.axes].name,
                setup->options.units == UNITS_CM ? "cm" : "m");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        problem_add(&line, "%s%s=%s", column > 0 ? "," : "", COLUMN_NAMES[column],
                    renames.names[column]);
    }
    const size_t length = strlen(line.text);
    memmove(setup->answers + length + 1, setup->answers, ANSWERS_SIZE - length - 2);
    memcpy(setup->answers, line.text, length);
    setup->answers[length] = '\n';
    if (folder[0] && path_join(&path, folder, ANSWERS_FILE)) {
        file_replace(path.text, write_answers, setup->answers, &line);
    }
}

/* What the log or the user has already said stands. */
static bool recall_line(struct file_setup *setup, char *line) {
    struct log_options old = {0};
    struct problem problem;
    const char *axes = strtok(line, " ");
    const char *units = strtok(NULL, " ");
    const char *columns = strtok(NULL, "");
    if (!columns || !log_options_set_axes(&old, axes, &problem) ||
        !log_options_set_units(&old, units, &problem) ||
        !log_options_set_columns(&old, columns, &problem)) {
        return false;
    }
    enum log_column roles[PREVIEW_COLUMNS];
    int missing = 0;
    preview_guess(&setup->preview, &old.renames, roles);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        missing += old.renames.names[column][0] != '\0';
    }
    for (size_t i = 0; i < setup->preview.count; i++) {
        missing -= roles[i] != COLUMN_COUNT;
    }
    if (missing == 0) {
        memcpy(setup->roles, roles, setup->preview.count * sizeof *roles);
        setup->options.axes = setup->options.has_axes ? setup->options.axes : old.axes;
        setup->options.units = setup->options.units ? setup->options.units : old.units;
        setup->options.has_axes = true;
    }
    return missing == 0;
}

void file_setup_recall(struct file_setup *setup, const char *folder) {
    struct problem line;
    load_answers(setup, folder);
    for (const char *at = setup->answers, *end; (end = strchr(at, '\n')); at = end + 1) {
        problem_set(&line, "%.*s", (int)(end - at), at);
        if (recall_line(setup, line.text)) {
            return;
        }
    }
}

struct log_options file_setup_options(const struct file_setup *setup) {
    struct log_options options = setup->options;
    if (setup->shows_columns) {
        preview_rename(&setup->preview, setup->roles, &options.renames);
    }
    return options;
}
