#include "json_scan.h"

#include <jansson.h>
#include <string.h>

static bool is_space(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* A crash can leave zeros where the end of the file would have been. */
int json_scan_peek(struct json_scan *scan) {
    int c = log_input_peek(scan->input);
    for (; is_space(c) || c == '\0'; c = log_input_peek(scan->input)) {
        scan->line += c == '\n';
        scan->input->at++;
    }
    return c;
}

bool json_scan_take(struct json_scan *scan, char c) {
    const bool is_next = json_scan_peek(scan) == c;
    scan->input->at += is_next;
    return is_next;
}

static bool refuse(struct json_scan *scan, const char *wanted) {
    const int c = json_scan_peek(scan);
    return c > ' ' && c < 0x7f
               ? FAIL(scan->problem, "line %.0f: JSON needs %s here, not '%c'", (double)scan->line,
                      wanted, c)
               : FAIL(scan->problem, "line %.0f: JSON needs %s here", (double)scan->line, wanted);
}

static void keep(struct json_scan *scan, int c) {
    if (scan->length + 1 < sizeof scan->token) {
        scan->token[scan->length++] = (char)c;
    }
    scan->input->at++;
}

void json_scan_line(struct json_scan *scan) {
    scan->length = 0;
    for (int c = log_input_peek(scan->input); c != EOF && c != '\n' && c != '\r';
         c = log_input_peek(scan->input)) {
        keep(scan, c);
    }
    scan->token[scan->length] = '\0';
}

static void unescape(struct json_scan *scan) {
    char quoted[JSON_TOKEN_SIZE + 2];
    snprintf(quoted, sizeof quoted, "\"%s\"", scan->token);
    json_t *text = json_loads(quoted, JSON_DECODE_ANY, NULL);
    if (json_is_string(text)) {
        scan->length = json_string_length(text);
        memcpy(scan->token, json_string_value(text), scan->length + 1);
    }
    json_decref(text);
}

static bool read_string(struct json_scan *scan) {
    bool has_escapes = false;
    bool is_escaped = false;
    scan->length = 0;
    scan->input->at++;
    for (int c = log_input_peek(scan->input); c != '"' || is_escaped;
         c = log_input_peek(scan->input)) {
        if (c == EOF || c == '\n') {
            return FAIL(scan->problem, "line %.0f: a quote is not closed", (double)scan->line);
        }
        is_escaped = !is_escaped && c == '\\';
        has_escapes |= is_escaped;
        keep(scan, c);
    }
    scan->input->at++;
    scan->token[scan->length] = '\0';
    if (has_escapes) {
        unescape(scan);
    }
    return true;
}

static bool ends_word(int c) {
    return c <= ' ' || c == ',' || c == '}' || c == ']' || c == ':' || c == '{' || c == '[' ||
           c == '"';
}

bool json_scan_scalar(struct json_scan *scan) {
    if (json_scan_peek(scan) == '"') {
        return read_string(scan);
    }
    scan->length = 0;
    for (int c = log_input_peek(scan->input); !ends_word(c); c = log_input_peek(scan->input)) {
        keep(scan, c);
    }
    if (scan->length == 0) {
        return refuse(scan, "a value");
    }
    if (scan->length == 4 && memcmp(scan->token, "null", 4) == 0) {
        scan->length = 0;
    }
    scan->token[scan->length] = '\0';
    return true;
}

bool json_scan_key(struct json_scan *scan) {
    if (json_scan_peek(scan) != '"') {
        return refuse(scan, "a name in double quotes");
    }
    return read_string(scan) && (json_scan_take(scan, ':') || refuse(scan, "a colon"));
}

bool json_scan_skip_value(struct json_scan *scan) {
    uint64_t depth = 0;
    do {
        const int c = json_scan_peek(scan);
        if (c == '{' || c == '[') {
            depth++;
        } else if (depth > 0 && (c == '}' || c == ']')) {
            depth--;
        } else if (depth == 0 || (c != ',' && c != ':')) {
            if (!json_scan_scalar(scan)) {
                return false;
            }
            continue;
        }
        scan->input->at++;
    } while (depth > 0);
    return true;
}

bool json_scan_separator(struct json_scan *scan, char close) {
    return json_scan_take(scan, ',') || json_scan_peek(scan) == close ||
           refuse(scan, close == '}' ? "a comma or }" : "a comma or ]");
}
