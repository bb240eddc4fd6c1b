/* The viewer's named actions. */
#include "viewer/viewer-private.h"

static void on_node(GSimpleAction *action, GVariant *name, gpointer self)
{
  pxw_playback_set_node(PXW_VIEWER(self)->playback, g_variant_get_string(name, NULL));
}

static void on_show_selected(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_viewer_show_selected(self);
}

static void on_show_output(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_set_node(PXW_VIEWER(self)->playback, NULL);
}

static void on_wipe(GSimpleAction *action, GVariant *state, gpointer self)
{
  if (g_variant_get_boolean(state))
    pxw_viewer_start_wipe(self);
  else
    pxw_playback_set_second_node(PXW_VIEWER(self)->playback, NULL);
}

static void on_pin_selected(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_viewer_pin_selected(self);
}

static void on_pin_input(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_clear_pointer(&PXW_VIEWER(self)->pinned, g_free);
  pxw_viewer_start_wipe(self);
}

static void on_zoom(GSimpleAction *action, GVariant *percent, gpointer self)
{
  pxw_picture_view_set_zoom(PXW_VIEWER(self)->picture, g_variant_get_int32(percent) / 100.0);
}

static void on_zoom_in(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_picture_view_step_zoom(PXW_VIEWER(self)->picture, 1);
}

static void on_zoom_out(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_picture_view_step_zoom(PXW_VIEWER(self)->picture, -1);
}

static void on_full_screen(GSimpleAction *action, GVariant *state, gpointer self)
{
  pxw_viewer_set_full_screen(self, g_variant_get_boolean(state));
}

static void on_leave_full_screen(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_viewer_set_full_screen(self, FALSE);
}

static void on_previous_frame(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_step(PXW_VIEWER(self)->playback, -1);
}

static void on_next_frame(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_step(PXW_VIEWER(self)->playback, 1);
}

static void on_rewind(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pxw_playback_seek_frame(PXW_VIEWER(self)->playback, 0);
}

static void on_loop(GSimpleAction *action, GVariant *state, gpointer self)
{
  pxw_playback_set_looping(PXW_VIEWER(self)->playback, g_variant_get_boolean(state));
}

static void on_mute(GSimpleAction *action, GVariant *state, gpointer self)
{
  PXW_VIEWER(self)->muted = g_variant_get_boolean(state);
  pxw_viewer_update(self);
}

/* States are set only by pxw_viewer_update_actions(). */
static const GActionEntry actions[] = {
    {"node", on_node, "s", "''"},
    {"show-selected", on_show_selected},
    {"show-output", on_show_output},
    {"wipe", NULL, NULL, "false", on_wipe},
    {"pin-selected", on_pin_selected},
    {"pin-input", on_pin_input},
    {"zoom", on_zoom, "i", "0"},
    {"zoom-in", on_zoom_in},
    {"zoom-out", on_zoom_out},
    {"full-screen", NULL, NULL, "false", on_full_screen},
    {"leave-full-screen", on_leave_full_screen},
    {"previous-frame", on_previous_frame},
    {"next-frame", on_next_frame},
    {"rewind", on_rewind},
    {"loop", NULL, NULL, "true", on_loop},
    {"mute", NULL, NULL, "false", on_mute},
};

static GSimpleAction *find(PxwViewer *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void set_flag(PxwViewer *self, const char *name, gboolean state)
{
  g_simple_action_set_state(find(self, name), g_variant_new_boolean(state));
}

void pxw_viewer_update_actions(PxwViewer *self)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(self->playback);
  int percent = (int)(100 * pxw_picture_view_get_zoom(self->picture) + 0.5);

  g_simple_action_set_state(find(self, "node"),
                            g_variant_new_string(status->node ? status->node : ""));
  g_simple_action_set_state(find(self, "zoom"), g_variant_new_int32(percent));
  set_flag(self, "wipe", pxw_playback_get_second_node(self->playback) != NULL);
  set_flag(self, "full-screen", self->set_aside != NULL);
  set_flag(self, "loop", pxw_playback_get_looping(self->playback));
  set_flag(self, "mute", self->muted);

  g_simple_action_set_enabled(find(self, "show-output"),
                              pxw_playback_get_node(self->playback) != NULL);
  g_simple_action_set_enabled(find(self, "leave-full-screen"), self->set_aside != NULL);
  g_simple_action_set_enabled(find(self, "previous-frame"), status->seekable);
  g_simple_action_set_enabled(find(self, "next-frame"), status->seekable);
  g_simple_action_set_enabled(find(self, "rewind"), status->seekable);
  g_simple_action_set_enabled(find(self, "mute"), status->sound.path != NULL);
}

static void add_property(PxwViewer *self, gpointer widget, const char *property)
{
  g_autoptr(GPropertyAction) action = g_property_action_new(property, widget, property);
  g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
}

void pxw_viewer_add_actions(PxwViewer *self)
{
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  add_property(self, self->picture, "channel");
  add_property(self, self->picture, "checkerboard");
  add_property(self, self->picture, "probing");
  add_property(self, self->scope, "scope");
  gtk_widget_insert_action_group(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), "viewer",
                                 G_ACTION_GROUP(self->actions));
}
