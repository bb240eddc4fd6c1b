/* One parameter in the inspector, and the editors that can present it. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"

typedef struct {
  PxwWorkspace *workspace;
  char *node; /* NULL for a `param` of the graph */
  PxwParam param;
  gboolean showing; /* widgets are being set from the graph, so their signals are not edits */

  /* Made by an editor; either may be NULL. */
  GtkWidget *compact; /* beside the name */
  GtkWidget *wide;    /* below it */
} PxwField;

typedef struct {
  /* Whether it can show this value; any other is edited as text. */
  gboolean (*accepts)(const PxwParam *param, const PxwExpr *value);
  void (*build)(PxwField *field);
  void (*show)(PxwField *field, const PxwExpr *value);
} PxwValueEditor;

/* NULL if the parameter is always edited as text. */
const PxwValueEditor *pxw_value_editor_find(const PxwParam *param);
/* For the `source` of an input. */
extern const PxwValueEditor pxw_source_editor;
/* For that of a `code` node. */
extern const PxwValueEditor pxw_code_editor;
/* For a parameter that names a .cube file. */
extern const PxwValueEditor pxw_lut_editor;
gboolean pxw_value_is_string(const PxwParam *param, const PxwExpr *value);

/* `value` is .weld source text. */
void pxw_field_set(PxwField *field, const char *value, gboolean continuous);

/* Sets a string that holds `text`. Never fails. */
gboolean pxw_field_set_string(PxwField *field, const char *text);
/* Sets what the user typed if it is one expression; else fails, having told them why. */
gboolean pxw_field_set_typed(PxwField *field, const char *text);

/* An entry whose changed text goes to `commit` on Enter or on leaving it. If that returns FALSE,
 * the text stays and is marked as wrong. */
typedef gboolean (*PxwCommitFunc)(PxwField *field, const char *text);
GtkWidget *pxw_field_entry_new(PxwField *field, const char *label, PxwCommitFunc commit);
void pxw_field_entry_show(GtkWidget *entry, const char *text);
