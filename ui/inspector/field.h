/* One parameter in the inspector, and the editors that can present it. */
#pragma once

#include <gtk/gtk.h>

#include "model/number-list.h"
#include "model/workspace.h"
#include "viewer/playback.h"

typedef struct {
  PxwWorkspace *workspace;
  PxwPlayback *playback;
  char *node; /* NULL for a `param` of the graph */
  PxwParam param;
  const char *role; /* what the node calls it, which differs from its name for a `param` */
  gboolean showing; /* widgets are being set from the graph, so their signals are not edits */

  /* Made by an editor; either may be NULL. */
  GtkWidget *compact; /* beside the name */
  GtkWidget *wide;    /* below it */
} PxwField;

typedef struct {
  /* Whether it can show this value; any other is edited as text. */
  gboolean (*accepts)(const PxwField *field, const PxwExpr *value);
  void (*build)(PxwField *field);
  void (*show)(PxwField *field, const PxwExpr *value);
} PxwValueEditor;

/* For a parameter of a node of that `type`, or for a `param` that feeds one; with no such node
 * `type` is NULL. */
const PxwValueEditor *pxw_value_editor_find(const PxwField *field, const PxwNodeType *type);
extern const PxwValueEditor pxw_number_editor, pxw_color_editor, pxw_gradient_editor,
    pxw_curve_editor, pxw_grid_editor, pxw_kernel_editor, pxw_source_editor, pxw_lut_editor,
    pxw_font_editor, pxw_lettering_editor;
gboolean pxw_value_is_string(const PxwField *field, const PxwExpr *value);

/* Whether the graph still has its node or `param`. After an edit, a row may outlast them briefly.
 */
gboolean pxw_field_exists(const PxwField *field);
/* What the graph says, or NULL for the default. */
const PxwExpr *pxw_field_get_written(const PxwField *field);
/* That, or else the default. */
const PxwExpr *pxw_field_get_value(const PxwField *field);
/* What the value comes to at the playhead; fails if only the picture can tell. */
gboolean pxw_field_get_present(const PxwField *field, const PxwExpr *value, double *number);

/* `value` is .weld source text. */
void pxw_field_set(PxwField *field, const char *value, gboolean continuous);

void pxw_field_set_numbers(PxwField *field, const GArray *numbers, gboolean continuous);
/* Sets a string that holds `text`. */
void pxw_field_set_string(PxwField *field, const char *text);
/* Reads what the user typed if it is one plain number; else fails, having told them so. */
gboolean pxw_field_read_number(PxwField *field, const char *text, double *number);

/* An entry whose changed text goes to `commit` on Enter or on leaving it. If that returns FALSE,
 * the text stays and is marked as wrong. */
typedef gboolean (*PxwCommitFunc)(PxwField *field, GtkWidget *entry, const char *text);
GtkWidget *pxw_field_entry_new(PxwField *field, const char *label, PxwCommitFunc commit);
/* A narrow one. `index` is for `commit` to ask for. */
GtkWidget *pxw_field_cell_new(PxwField *field, const char *label, PxwCommitFunc commit,
                              guint index);
guint pxw_field_get_index(gpointer widget);
void pxw_field_set_index(gpointer widget, guint index);
/* Commits for entries that hold a whole value: as a string, and as .weld text. */
gboolean pxw_field_commit_string(PxwField *field, GtkWidget *entry, const char *text);
gboolean pxw_field_commit_typed(PxwField *field, GtkWidget *entry, const char *text);

void pxw_field_entry_show(GtkWidget *entry, const char *text);
void pxw_field_entry_show_number(GtkWidget *entry, double number);
/* Whether the entry holds other text than it was given. */
gboolean pxw_field_entry_is_edited(GtkWidget *entry);

/* A small flat button with an icon; `clicked` gets the button and the field. */
GtkWidget *pxw_field_button_new(PxwField *field, const char *icon, const char *label,
                                void (*clicked)(GtkWidget *button, PxwField *field));
