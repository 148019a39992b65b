/* What puts a file's bytes on a stream. */
#ifndef BROADSIDE_WRITER_H
#define BROADSIDE_WRITER_H

#include <stdbool.h>
#include <stdio.h>

/* Errors are found afterwards, from the stream. */
typedef void file_writer(FILE *stream, const void *subject);

/* Runs the writer and flushes. A failure leaves its reason in errno. */
bool stream_write(FILE *stream, file_writer *writer, const void *subject);

/* The same, and closes the stream, which may be NULL from a failed open. */
bool stream_write_and_close(FILE *stream, file_writer *writer, const void *subject);

#endif
