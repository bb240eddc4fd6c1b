/* The window's named actions, and the keys that activate them. */
#include "window-private.h"

#include "model/commands.h"
#include "render/render-dialog.h"
#include "start-page.h"
#include "widgets.h"

#define ZOOM_STEP 1.25
#define SHORTCUTS_A_COLUMN 12

static void on_new(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_leave_graph(self, pxw_window_start_graph, NULL);
}

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_choose_file(self, NULL);
}

static void on_open_example(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_leave_graph(self, pxw_window_load_example, g_variant_get_string(parameter, NULL));
}

static void on_open_uri(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(parameter, NULL));
  pxw_window_open(self, file, NULL);
}

static void on_open_camera(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_command_set_source(PXW_WINDOW(self)->workspace, NULL, "camera");
}

static void on_recover(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_leave_graph(self, pxw_window_recover, g_variant_get_string(parameter, NULL));
}

static void on_start_page(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_start_page_present(self);
}

static void on_render(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_commit_typing(self);
  pxw_render_dialog_present(self, PXW_WINDOW(self)->workspace, PXW_WINDOW(self)->playback);
}

static void on_export(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_export(self, g_variant_get_string(parameter, NULL));
}

static void on_snapshot(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_take_snapshot(PXW_WINDOW(self)->playback);
}

static void on_choose_source(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_choose_file(self, g_variant_get_string(parameter, NULL));
}

static void on_add_input(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_choose_new_input(self);
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_save(self);
}

static void on_save_as(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_save_as(self);
}

static void on_review_trust(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_window_review_trust(self);
}

static void on_undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_workspace_undo(PXW_WINDOW(self)->workspace);
}

static void on_redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_workspace_redo(PXW_WINDOW(self)->workspace);
}

static void on_add_node(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_canvas_search(PXW_WINDOW(self)->canvas);
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_command_delete_selection(PXW_WINDOW(self)->workspace);
}

static void on_bypass(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_command_toggle_bypass(PXW_WINDOW(self)->workspace);
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_workspace_select_all(PXW_WINDOW(self)->workspace);
}

static void on_select_none(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_workspace_select(PXW_WINDOW(self)->workspace, NULL);
}

static void on_zoom_in(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_canvas_zoom_by(PXW_WINDOW(self)->canvas, ZOOM_STEP);
}

static void on_zoom_out(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_canvas_zoom_by(PXW_WINDOW(self)->canvas, 1 / ZOOM_STEP);
}

static void on_zoom_fit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_canvas_fit(PXW_WINDOW(self)->canvas);
}

static void on_play(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_toggle(PXW_WINDOW(self)->playback);
}

static void on_record(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_toggle_recording(PXW_WINDOW(self)->playback);
}

/* Made when asked for and destroyed when closed, unlike GtkApplication's own help overlay: with a
 * hidden window about, GTK 4.8 crashes when a screen reader asks for a dialog that just closed. */
static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(PXW_RESOURCE("shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
  /* GTK shuffles the pages whenever a group is added, so all are added to one endless page. */
  g_object_set(gtk_builder_get_object(builder, "section"), "max-height", SHORTCUTS_A_COLUMN, NULL);
  gtk_window_set_transient_for(window, self);
  gtk_window_set_hide_on_close(window, FALSE);
  gtk_window_set_destroy_with_parent(window, TRUE);
  gtk_window_present(window);
}

static const GActionEntry actions[] = {
    {"new", on_new},
    {"open", on_open},
    {"open-example", on_open_example, "s"},
    {"open-uri", on_open_uri, "s"},
    {"open-camera", on_open_camera},
    {"recover", on_recover, "s"},
    {"start-page", on_start_page},
    {"render", on_render},
    {"export", on_export, "s"},
    {"snapshot", on_snapshot},
    {"choose-source", on_choose_source, "s"},
    {"add-input", on_add_input},
    {"save", on_save},
    {"save-as", on_save_as},
    {"review-trust", on_review_trust},
    {"undo", on_undo},
    {"redo", on_redo},
    {"add-node", on_add_node},
    {"delete", on_delete},
    {"bypass", on_bypass},
    {"select-all", on_select_all},
    {"select-none", on_select_none},
    {"zoom-in", on_zoom_in},
    {"zoom-out", on_zoom_out},
    {"zoom-fit", on_zoom_fit},
    {"play", on_play},
    {"record", on_record},
    {"shortcuts", on_shortcuts},
};

/* Bindings, unlike accelerators, yield to the focused widget, so entries get their letters. Menus
 * show an action's last binding. shortcuts.ui lists these for the user. Space presses the focused
 * button, so only the canvas answers to it. */
static const struct {
  const char *action;
  guint key;
  GdkModifierType modifiers;
} shortcuts[] = {
    {"win.new", GDK_KEY_n, GDK_CONTROL_MASK},
    {"win.open", GDK_KEY_o, GDK_CONTROL_MASK},
    {"win.start-page", GDK_KEY_o, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.render", GDK_KEY_r, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.snapshot", GDK_KEY_p, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.save", GDK_KEY_s, GDK_CONTROL_MASK},
    {"win.save-as", GDK_KEY_s, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.undo", GDK_KEY_z, GDK_CONTROL_MASK},
    {"win.redo", GDK_KEY_y, GDK_CONTROL_MASK},
    {"win.redo", GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK},
    {"win.add-node", GDK_KEY_a, GDK_SHIFT_MASK},
    {"win.add-input", GDK_KEY_i, GDK_SHIFT_MASK},
    {"win.delete", GDK_KEY_Delete},
    {"win.bypass", GDK_KEY_m},
    {"win.select-all", GDK_KEY_a, GDK_CONTROL_MASK},
    {"win.select-none", GDK_KEY_Escape},
    {"win.zoom-in", GDK_KEY_equal, GDK_CONTROL_MASK},
    {"win.zoom-in", GDK_KEY_plus, GDK_CONTROL_MASK},
    {"win.zoom-out", GDK_KEY_minus, GDK_CONTROL_MASK},
    {"win.zoom-fit", GDK_KEY_Home},
    {"win.show-palette", GDK_KEY_F3},
    {"win.show-minimap", GDK_KEY_F4},
    {"win.show-thumbnails", GDK_KEY_F7},
    {"win.fuse", GDK_KEY_F9, GDK_SHIFT_MASK},
    {"win.show-code", GDK_KEY_F9},
    {"win.record", GDK_KEY_r, GDK_CONTROL_MASK},
    {"viewer.show-selected", GDK_KEY_v},
    {"viewer.show-output", GDK_KEY_v, GDK_SHIFT_MASK},
    {"viewer.pin-selected", GDK_KEY_w, GDK_SHIFT_MASK},
    {"viewer.previous-frame", GDK_KEY_comma},
    {"viewer.next-frame", GDK_KEY_period},
    {"viewer.rewind", GDK_KEY_Home, GDK_SHIFT_MASK},
    {"viewer.full-screen", GDK_KEY_F11},
    {"win.shortcuts", GDK_KEY_question, GDK_CONTROL_MASK},
    {"window.close", GDK_KEY_w, GDK_CONTROL_MASK},
};

void pxw_window_add_shortcuts(GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_widget_class_add_binding_action(widget_class, shortcuts[i].key, shortcuts[i].modifiers,
                                        shortcuts[i].action, NULL);
}

static void enable(PxwWindow *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), name);
  g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void update_actions(PxwWindow *self)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(self->playback);
  gboolean selected = pxw_workspace_has_selection(self->workspace);
  enable(self, "snapshot", status->tier != PXW_PREVIEW_TIER_NONE);
  enable(self, "undo", pxw_workspace_can_undo(self->workspace));
  enable(self, "redo", pxw_workspace_can_redo(self->workspace));
  enable(self, "delete", selected);
  enable(self, "bypass", pxw_workspace_get_current(self->workspace) != NULL);
  enable(self, "select-none", selected);
  enable(self, "play", status->moving);
  enable(self, "record", status->moving || status->recording);
}

static void add_toggle(PxwWindow *self, const char *name, gpointer widget)
{
  g_autoptr(GPropertyAction) action = g_property_action_new(name, widget, "visible");
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void pxw_window_add_actions(PxwWindow *self)
{
  add_toggle(self, "show-code", self->code_pane);
  add_toggle(self, "show-palette", self->palette);
  add_toggle(self, "show-minimap", self->minimap);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  pxw_observe(self->workspace, "changed", update_actions, self);
  pxw_observe(self->workspace, "selection-changed", update_actions, self);
  pxw_observe(self->playback, "status", update_actions, self);
}
