#include "replacing.h"

#include "scene_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* No export is larger. */
enum { LARGEST_PROGRAM = 256 * 1024 * 1024 };

struct seal {
    char text[100];
};

/* Git may change the line ends, which is no edit. */
static struct seal seal_of(const char *bytes, size_t size) {
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) {
        sum = bytes[i] == '\r' ? sum : (sum ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    }
    struct seal seal;
    snprintf(seal.text, sizeof seal.text,
             "/* Once this file is edited, no export replaces it unasked. Checksum: %016" PRIx64
             " */",
             sum);
    return seal;
}

static bool is_sealed(struct contents file) {
    const size_t length = strlen(seal_of("", 0).text);
    while (file.size > 0 && isspace((unsigned char)file.bytes[file.size - 1])) {
        file.size--;
    }
    return file.size >= length && memcmp(file.bytes + file.size - length,
                                         seal_of(file.bytes, file.size - length).text, length) == 0;
}

static bool names_code(const char *path) {
    return path_has_extension(path, "c") || path_has_extension(path, "cs") ||
           path_has_extension(path, "h");
}

/* One that is half edited, from a later version or in UTF-16 counts too, though it will not open. A
 * trace and Unity's knots open as scenes, but are exports. */
static bool is_scene(struct contents file) {
    size_t size = 0;
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[size] = file.bytes[i];
        size += file.bytes[i] != '\0';
    }
    file.bytes[size] = '\0';
    const char *text = file.bytes + strspn(file.bytes, "\xef\xbb\xbf\xfe\xff \t\r\n");
    const bool has_points = strstr(text, "\"points\"");
    if (!*text || !strchr("{[/", *text) || strncmp(text, "[gd_", 4) == 0 ||
        (!has_points && (strstr(text, "\"knots\"") || strstr(text, "\"waypoints\"")))) {
        return false;
    }
    struct scene_reading reading = {0};
    const bool opens = scene_parse(text, strlen(text), &reading);
    if (opens) {
        scene_free(&reading.scene);
    }
    return opens || has_points || strstr(text, "\"targets\"");
}

const char *work_in_file(const char *path) {
    const bool is_code = names_code(path) || names_code(path_absolute(path).text);
    struct contents file;
    struct problem problem;
    if (!file_is_plain(path)) {
        return NULL;
    }
    if (!file_read(path, is_code ? LARGEST_PROGRAM : LARGEST_SCENE_FILE, &file, &problem)) {
        return "a file that cannot be read";
    }
    const char *words = NULL;
    if (is_code && file.size > 0 && !is_sealed(file)) {
        words = "code, and not an unedited export";
    } else if (is_scene(file)) {
        words = "a scene";
    }
    free(file.bytes);
    return words;
}

static void write_sealed(FILE *stream, const void *subject) {
    const struct contents *program = subject;
    fwrite(program->bytes, 1, program->size, stream);
    fprintf(stream, "%s\n", seal_of(program->bytes, program->size).text);
}

bool export_write(const char *path, file_writer *writer, const void *subject,
                  struct problem *problem) {
    struct contents program;
    if (!names_code(path)) {
        return file_replace(path, writer, subject, problem);
    }
    if (!contents_of(writer, subject, &program)) {
        return fail_with_errno(problem);
    }
    const bool written = file_replace(path, write_sealed, &program, problem);
    free(program.bytes);
    return written;
}
