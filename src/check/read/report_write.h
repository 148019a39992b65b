/* Two file_writers for a struct log_report. */
#ifndef BROADSIDE_REPORT_WRITE_H
#define BROADSIDE_REPORT_WRITE_H

#include <stdio.h>

void report_write_plain(FILE *stream, const void *report);
void report_write_json(FILE *stream, const void *report);

#endif
