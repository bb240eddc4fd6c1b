/* What the parts of the window share. */
#pragma once

#include "canvas/breadcrumb.h"
#include "canvas/canvas.h"
#include "canvas/finder.h"
#include "canvas/minimap.h"
#include "canvas/note-layer.h"
#include "canvas/palette.h"
#include "fusion/kernel-layer.h"
#include "inspector/inspector.h"
#include "model/autosave.h"
#include "model/follower.h"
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
  GMenu *lessons_menu, *examples_menu, *devices_menu;
  PxwCanvas *canvas;
  GtkMenuButton *canvas_menu_button;
  PxwBreadcrumb *breadcrumb;
  PxwFinder *finder;
  PxwNoteLayer *notes;
  PxwPalette *palette;
  PxwMinimap *minimap;
  PxwInspector *inspector;
  PxwViewer *viewer;
  PxwCodePane *code_pane;
  GtkLabel *fusion_summary;
  PxwStatusBar *status_bar;

  PxwWorkspace *workspace;
  PxwPlayback *playback;
  PxwFusion *fusion;
  PxwKernelLayer *kernel_layer;
  gboolean shows_thumbnails;
  AdwToast *toast; /* the one on show; weak */

  PxwAutosave *autosave;
  PxwFollower *follower;
  gboolean in_conflict;    /* "Reload the Graph?" is on screen */
  GtkWindow *trust_dialog; /* weak */

  GtkFileChooserNative *chooser;
  char *choosing_for; /* the input that the chooser feeds, or NULL */
  /* Waits for the answer to "Save changes?", and for the save. */
  PxwWindowStep next_step;
  char *next_argument;
};

/* window.c */
/* Takes over `toast`, which replaces the one on show. */
void pxw_window_show_toast(PxwWindow *self, AdwToast *toast);

/* window-actions.c */
void pxw_window_add_shortcuts(GtkWidgetClass *widget_class);
void pxw_window_add_actions(PxwWindow *self);

/* window-canvas.c */
void pxw_window_set_up_canvas(PxwWindow *self);

/* window-devices.c */
void pxw_window_add_devices(PxwWindow *self);

/* window-export.c */
/* `kind` is "c" or "bundle". */
void pxw_window_export(PxwWindow *self, const char *kind);

/* window-files.c */
void pxw_window_show_error(PxwWindow *self, const char *heading, const char *message);
/* An error in words for such a dialog, whose centered text cannot point at a column. */
char *pxw_window_explain(PxwWindow *self, const GError *error);
/* Leaves an entry, which commits what was typed in it. */
void pxw_window_commit_typing(PxwWindow *self);
/* The window's one chooser, not yet shown. */
GtkFileChooser *pxw_window_prepare_chooser(PxwWindow *self, const char *title,
                                           GtkFileChooserAction action, GCallback on_response);
/* Disposes of the chooser. NULL if the user canceled. */
GFile *pxw_window_take_choice(PxwWindow *self, int response);
/* Takes `step` at once, or after asking what to do with unsaved changes. */
void pxw_window_leave_graph(PxwWindow *self, PxwWindowStep step, const char *argument);
/* Steps for that. `source` feeds the new graph, and may be NULL. */
void pxw_window_start_graph(PxwWindow *self, const char *source);
void pxw_window_load_example(PxwWindow *self, const char *name);
/* Opens what a command line names. */
void pxw_window_start_with(PxwWindow *self, GFile *file);
/* Opens a graph, or feeds a picture or video to `input`, where NULL is the main one. */
void pxw_window_open(PxwWindow *self, GFile *file, const char *input);
/* Called on saving and on leaving a graph, since opening one writes no file. */
void pxw_window_note_recent(PxwWindow *self);
/* Asks for a graph or for media; with an `input`, only for media to feed that node. */
void pxw_window_choose_file(PxwWindow *self, const char *input);
/* Asks for media, and then adds an input that reads it. */
void pxw_window_choose_new_input(PxwWindow *self);
void pxw_window_save(PxwWindow *self);
void pxw_window_save_as(PxwWindow *self);

/* window-fusion.c */
void pxw_window_add_fusion(PxwWindow *self);

/* window-layout.c */
void pxw_window_restore_layout(PxwWindow *self);
void pxw_window_remember_layout(PxwWindow *self);

/* window-rescue.c */
/* A PxwFollowerFunc. */
void pxw_window_follow_file(gpointer window, PxwFileChange change);
/* A step that opens an abandoned draft. */
void pxw_window_recover(PxwWindow *self, const char *id);
/* Asks about a draft of the graph just opened, and then about trust. FALSE if it has none. */
gboolean pxw_window_offer_own_draft(PxwWindow *self);
/* Mentions the newest draft in passing. */
void pxw_window_offer_any_draft(PxwWindow *self);

/* window-structure.c */
void pxw_window_prepare_structure(GtkWidgetClass *widget_class);
void pxw_window_add_structure(PxwWindow *self);

/* window-trust.c */
/* Keeps what is allowed now for the next time that the graph is opened. */
void pxw_window_remember_trust(PxwWindow *self);
/* Asks about whatever in the graph needs trust, if anything does. */
void pxw_window_review_trust(PxwWindow *self);
