/* What the parts of the note layer share. */
#pragma once

#include "canvas/note-layer.h"

struct _PxwNoteLayer {
  GObject parent_instance;
  PxwCanvas *canvas;
  PxwWorkspace *workspace;
  GArray *notes;
  GPtrArray *handles; /* for each note, an unseen widget that bears its name and takes the focus */

  /* The one that is dragged or asked about. Its index is G_MAXUINT if it is new. */
  guint index;
  PxwNote start; /* without its text */
  gboolean dragging, resizing, moved;
  GStrv carried; /* the nodes in a dragged frame */
};

/* note-layer.c */
/* Puts a dragged note back, with the nodes that it frames. */
void pxw_note_layer_abandon_drag(PxwNoteLayer *self);
/* Moves a note, with the nodes that it frames, or resizes it. A run of these is one step. */
void pxw_note_layer_nudge(PxwNoteLayer *self, guint index, gboolean resizing, double dx, double dy);

/* note-keys.c */
void pxw_note_layer_add_keys(PxwNoteLayer *self);
void pxw_note_layer_update_handles(PxwNoteLayer *self);
