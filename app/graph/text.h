/* Text as people and their editors save it: encodings, blanks and line breaks. */
#pragma once

#include <glib.h>

/* The bytes of a file as a string, or NULL if they are not text. UTF-16 with a byte order mark
 * becomes UTF-8; anything else stays byte for byte. */
char *pxw_text_decode(const char *bytes, gsize length);
const char *pxw_text_skip_byte_order_mark(const char *text);
/* A copy with a space for each blank but a tab, and \n for each line break. Lines and columns stay
 * as they were. */
char *pxw_text_make_plain(const char *text);
/* A copy in valid UTF-8 that a terminal shows and does not obey: each control character but a tab
 * and \n is spelled as JSON does, \u001b for an escape. */
char *pxw_text_escape_controls(const char *text);

/* Bytes in the blank, or in the line break, at `at`; 0 if there is none. */
guint pxw_blank_length(const char *at);
guint pxw_newline_length(const char *at);
/* The line break that new lines in this text get: its first, else \n. */
const char *pxw_text_find_newline(const char *text);
const char *pxw_skip_blanks(const char *at);
/* The offsets of the line that holds `offset`, and of the next, or of the text's end. */
guint pxw_line_start(const char *text, guint offset);
guint pxw_next_line(const char *text, guint offset);
/* The line above the one that starts at `line`, which is not the first. */
guint pxw_previous_line(const char *text, guint line);
