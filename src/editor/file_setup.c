#include "file_setup.h"

#include "files.h"
#include "scene_open.h"

#include <stdlib.h>
#include <string.h>

/* A position, a yaw, a target and an answer. */
enum { FEWEST_COLUMNS_OF_A_LOG = 6 };

static void list_paths(struct file_setup *setup) {
    struct contents contents;
    struct problem problem;
    if (file_read(setup->file.text, LARGEST_SCENE_FILE, &contents, &problem)) {
        godot_list_curves(contents.bytes, contents.size, &setup->paths);
        free(contents.bytes);
    }
}

static void preview_file(struct file_setup *setup) {
    struct problem problem;
    FILE *stream = file_is_plain(setup->file.text) ? file_open(setup->file.text, &problem) : NULL;
    if (stream) {
        log_take_remarks(setup->file.text, &setup->options);
        log_read_preview((struct log_source){stream}, &setup->options, &setup->preview);
        file_close(stream);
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
    memset(setup, 0, sizeof *setup);
    setup->file = file;
    setup->text = text;
    setup->options = given;
    setup->options.in_window = true;
    setup->picking = NO_COLUMN;
    setup->is_godot = kind_of_file(file.text) == OPENED_GODOT;
    if (setup->is_godot) {
        list_paths(setup);
    } else if (file.text[0]) {
        preview_file(setup);
    } else {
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
                             count_roles(setup, COLUMN_QX, 4) == 4 ||
                             count_roles(setup, COLUMN_YAW, 2) > 0;
    return (count_roles(setup, COLUMN_X, 3) >= 2 ? PART_POSITION : 0U) |
           (has_heading ? PART_HEADING : 0U) |
           (count_roles(setup, COLUMN_TX, 3) >= 2 ? PART_TARGET : 0U) |
           (count_roles(setup, COLUMN_SIDE, 3) > 0 ? PART_SIDE : 0U);
}

bool file_setup_suggests_log(const struct file_setup *setup) {
    const unsigned parts = file_setup_parts(setup);
    return has_parts(parts, PART_HEADING | PART_TARGET) ||
           (parts & PART_SIDE && setup->preview.count >= FEWEST_COLUMNS_OF_A_LOG);
}

bool file_needs_columns(const char *path, const struct log_options *options) {
    struct file_setup *setup = kind_of_file(path) == OPENED_TABLE ? malloc(sizeof *setup) : NULL;
    if (!setup) {
        return false;
    }
    file_setup_begin(setup, path, (struct log_source){0}, options);
    bool needs = file_setup_suggests_log(setup);
    if (!needs && setup->preview.count >= 2) {
        struct scene_reading reading = {0};
        struct opened_as opened;
        if (scene_open(path, options, &reading, &opened)) {
            scene_free(&reading.scene);
        } else {
            needs = opened.table.lacks_columns;
        }
    }
    free(setup);
    return needs;
}

struct log_options file_setup_options(const struct file_setup *setup) {
    struct log_options options = setup->options;
    if (setup->shows_columns) {
        preview_rename(&setup->preview, setup->roles, &options.renames);
    }
    return options;
}
