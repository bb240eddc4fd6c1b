/* What the window shows of how the graph runs: kernels, thumbnails, and their switches. */
#include "window-private.h"

#include "canvas/canvas-scene.h"
#include "canvas/thumbnail.h"
#include "viewer/error-words.h"
#include "widgets.h"

static gboolean gives_picture(const PxwNodeType *type)
{
  if (!type || type->kind == PXW_NODE_MEASURE)
    return FALSE;
  return type->kind == PXW_NODE_OUTPUT ||
         (type->outputs->len > 0 && !g_array_index(type->outputs, PxwOutput, 0).number);
}

/* A node has its slot from the start, so that it keeps its size when its picture comes. */
static void update_thumbnail(PxwWindow *self, PxwNodeView *view)
{
  const char *name = pxw_node_view_get_name(view);
  gboolean wanted =
      self->shows_thumbnails &&
      gives_picture(pxw_outline_get_type(pxw_workspace_get_graph(self->workspace), name));
  if (wanted == pxw_node_view_has_thumbnail(view))
    return;
  g_autoptr(GdkPaintable) thumbnail = wanted ? pxw_thumbnail_new(self->playback, name) : NULL;
  pxw_node_view_set_thumbnail(view, thumbnail);
}

static void on_show_thumbnails(GSimpleAction *action, GVariant *state, gpointer data)
{
  PxwWindow *self = data;
  g_simple_action_set_state(action, state);
  self->shows_thumbnails = g_variant_get_boolean(state);
  pxw_playback_set_thumbnails(self->playback, self->shows_thumbnails);
  pxw_canvas_update_views(self->canvas);
}

static void on_show_kernels(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state(action, state);
  pxw_kernel_layer_set_visible(PXW_WINDOW(self)->kernel_layer, g_variant_get_boolean(state));
}

static void on_fuse(GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state(action, state);
  pxw_playback_set_fusing(PXW_WINDOW(self)->playback, g_variant_get_boolean(state));
}

static void show_comparison(GtkLabel *label, PxwFusion *fusion)
{
  g_autofree char *text = pxw_fusion_compare(fusion);
  gtk_label_set_label(label, text);
}

static void show_failure(PxwWindow *self)
{
  const GError *error = pxw_playback_get_error(self->playback);
  const char *input = error ? pxw_playback_get_status(self->playback)->failed_input : NULL;
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(self->workspace));
  g_autofree char *message = input ? pxw_words_for_error(error, path) : NULL;
  pxw_canvas_show_failure(self->canvas, input, message);
}

void pxw_window_add_fusion(PxwWindow *self)
{
  static const GActionEntry actions[] = {
      {"fuse", .state = "true", .change_state = on_fuse},
      {"show-kernels", .state = "true", .change_state = on_show_kernels},
      {"show-thumbnails", .state = "true", .change_state = on_show_thumbnails},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);

  self->fusion = pxw_fusion_new(self->workspace, self->playback);
  self->kernel_layer = pxw_kernel_layer_attach(self->canvas, self->fusion);
  pxw_code_pane_connect(self->code_pane, self->workspace, self->fusion);
  pxw_observe(self->fusion, "times", show_comparison, self->fusion_summary);

  self->shows_thumbnails = TRUE;
  pxw_playback_set_thumbnails(self->playback, TRUE);
  pxw_observe(self->canvas, "view-updated", update_thumbnail, self);
  pxw_observe(self->playback, "status", show_failure, self);
}
