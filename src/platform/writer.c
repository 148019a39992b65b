#include "writer.h"

bool stream_write(FILE *stream, file_writer *writer, const void *subject) {
    writer(stream, subject);
    return fflush(stream) == 0 && !ferror(stream);
}

bool stream_write_and_close(FILE *stream, file_writer *writer, const void *subject) {
    if (!stream) {
        return false;
    }
    const bool written = stream_write(stream, writer, subject);
    return fclose(stream) == 0 && written;
}
