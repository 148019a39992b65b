#include "scratch.h"

void put_bytes(const char *path, const void *bytes, size_t size) {
    FILE *stream = open_by_name(path, "wb");
    require(stream, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void put_text(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

const char *text_of(const char *path) {
    static char text[1 << 20];
    FILE *stream = open_by_name(path, "rb");
    require(stream, "cannot read %s", path);
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);
    return text;
}

void write_string(FILE *stream, const void *text) {
    fputs(text, stream);
}
