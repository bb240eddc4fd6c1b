/* What the editor keeps in comments: notes, frames, and the places of a group's ports.
 *
 * Each is one line, `#@ KIND x, y, width, height, "text"`, outside any statement. */
#pragma once

#include "graph/document.h"

#define PXW_NOTE_MARKER "#@"

typedef enum {
  PXW_NOTE_TEXT,
  PXW_NOTE_FRAME,
  PXW_NOTE_PORT, /* has no size, and its text is the port's name */
} PxwNoteKind;

typedef struct {
  PxwNoteKind kind;
  double x, y, width, height;
  char *text;
  PxwSpan span;
} PxwNote;

/* Of PxwNote, in file order: those of the top level, or else of `group`. The array owns them. */
GArray *pxw_notes_list(const PxwDocument *document, const PxwStatement *group);
char *pxw_note_format(const PxwNote *note);

PxwDocument *pxw_notes_add(const PxwDocument *document, const PxwNote *note);
/* Rewrites the top level's note at `index`, or with a NULL `note` removes it. */
PxwDocument *pxw_notes_replace(const PxwDocument *document, guint index, const PxwNote *note);
