/* What the parts of the window share. */
#pragma once

#include "canvas/canvas.h"
#include "inspector/inspector.h"
#include "viewer/code-pane.h"
#include "viewer/status-bar.h"
#include "viewer/viewer.h"
#include "window.h"

/* Something to do once the present graph may be let go. `argument` may be NULL. */
typedef void (*PxwWindowStep)(PxwWindow *self, const char *argument);

struct _PxwWindow {
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GMenu *examples_menu;
  PxwCanvas *canvas;
  GtkMenuButton *canvas_menu_button;
  PxwInspector *inspector;
  PxwViewer *viewer;
  PxwCodePane *code_pane;
  PxwStatusBar *status_bar;

  PxwWorkspace *workspace;
  PxwPlayback *playback;
  AdwToast *toast; /* the one on show; weak */

  GtkFileChooserNative *chooser;
  char *choosing_for; /* the input that the chooser feeds, or NULL */
  /* Waits for the answer to "Save changes?", and for the save. */
  PxwWindowStep next_step;
  char *next_argument;
};

/* window-actions.c */
void pxw_window_add_shortcuts(GtkWidgetClass *widget_class);
void pxw_window_add_actions(PxwWindow *self);

/* window-files.c */
/* Takes `step` at once, or after asking what to do with unsaved changes. */
void pxw_window_leave_graph(PxwWindow *self, PxwWindowStep step, const char *argument);
/* Steps for that. `source` feeds the new graph, and may be NULL. */
void pxw_window_start_graph(PxwWindow *self, const char *source);
void pxw_window_load_example(PxwWindow *self, const char *name);
/* Opens what a command line names. */
void pxw_window_start_with(PxwWindow *self, GFile *file);
/* Asks for a graph or for media; with an `input`, only for media to feed that node. */
void pxw_window_choose_file(PxwWindow *self, const char *input);
void pxw_window_save(PxwWindow *self);
void pxw_window_save_as(PxwWindow *self);

/* window-trust.c */
/* Asks about whatever in the graph needs trust, if anything does. */
void pxw_window_review_trust(PxwWindow *self);
