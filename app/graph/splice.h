/* Changes to a document's text, gathered and then made at once.
 *
 * Spans refer to the original text and may come in any order. Deletions may overlap. */
#pragma once

#include "graph/document.h"

typedef struct PxwSplicer PxwSplicer;

PxwSplicer *pxw_splicer_new(const PxwDocument *document);
/* Frees the splicer. */
PxwDocument *pxw_splicer_finish(PxwSplicer *splicer);
/* The same, but gives only what became of `span`, within which all changes must lie. */
char *pxw_splicer_finish_span(PxwSplicer *splicer, PxwSpan span);
/* The original text. */
const char *pxw_splicer_get_text(const PxwSplicer *splicer);

void pxw_splicer_replace(PxwSplicer *splicer, PxwSpan span, const char *text);
void pxw_splicer_insert(PxwSplicer *splicer, guint offset, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Deletes the span and the blanks after it, or its whole line if nothing else is there. */
void pxw_splicer_erase(PxwSplicer *splicer, PxwSpan span);
/* For whole statements, whose line breaks become those that the text uses. */
void pxw_splicer_replace_lines(PxwSplicer *splicer, PxwSpan span, const char *lines);
/* Adds a line, or several, at the end in the same way. */
void pxw_splicer_append_line(PxwSplicer *splicer, const char *line);
