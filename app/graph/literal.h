/* Values written as .weld source text. */
#pragma once

#include <glib.h>

/* What stands before and after a raw string. */
#define PXW_RAW_QUOTES "\"\"\""

/* The shortest text that reads back as the same number, in any locale. The format has no NaN or
 * infinity: they become 0 and the largest number. */
char *pxw_format_number(double number);
/* A string literal, itself valid UTF-8, that reads back as the same bytes. */
char *pxw_quote_string(const char *bytes);
