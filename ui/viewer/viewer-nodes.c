/* Which nodes the viewer shows: the viewed one, and the one that it is wiped against. */
#include "viewer/viewer-private.h"

#include <glib/gi18n.h>

#include "player/preview-scene.h"
#include "widgets.h"

/* Any other node can be selected, and then sent to the viewer. */
#define MAX_LISTED_NODES 100

/* The names by which a node's pictures can be viewed; the first is the node's own. */
static GPtrArray *list_pictures(const PxwNode *node)
{
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (!node || !node->type)
    return names;
  const char *name = node->statement->name;
  if (node->type->kind == PXW_NODE_OUTPUT) {
    if (node->inputs[0])
      g_ptr_array_add(names, g_strdup(name));
    return names;
  }
  for (guint i = 0; i < node->type->outputs->len; i++) {
    const PxwOutput *output = &g_array_index(node->type->outputs, PxwOutput, i);
    if (!output->number)
      g_ptr_array_add(names, i == 0 ? g_strdup(name) : g_strconcat(name, ".", output->name, NULL));
  }
  return names;
}

void pxw_viewer_fill_nodes_menu(GtkMenuButton *button, gpointer data)
{
  PxwViewer *self = data;
  const GPtrArray *nodes = pxw_graph_get_scope(pxw_workspace_get_graph(self->workspace))->ordered;
  g_menu_remove_all(self->nodes_menu);
  for (guint i = 0; i < MIN(nodes->len, MAX_LISTED_NODES); i++) {
    g_autoptr(GPtrArray) names = list_pictures(nodes->pdata[i]);
    for (guint j = 0; j < names->len; j++)
      pxw_menu_append_literal(self->nodes_menu, names->pdata[j], "viewer.node", names->pdata[j]);
  }
}

static const PxwNode *find_node(PxwViewer *self, const char *name)
{
  g_autofree char *node = name ? pxw_scene_strip_port(name) : NULL;
  return node ? pxw_graph_find_node(pxw_workspace_get_played_graph(self->workspace), node) : NULL;
}

static GPtrArray *list_selected_pictures(PxwViewer *self)
{
  GPtrArray *names = list_pictures(find_node(self, pxw_workspace_get_current(self->workspace)));
  if (names->len == 0)
    pxw_workspace_tell(self->workspace, _("Select a node that gives a picture"));
  return names;
}

/* Asked again, it goes on to the node's next picture, and after the last back to the output. */
void pxw_viewer_show_selected(PxwViewer *self)
{
  g_autoptr(GPtrArray) names = list_selected_pictures(self);
  const char *viewed = pxw_playback_get_node(self->playback);
  guint index;
  if (names->len == 0)
    return;
  gboolean again = viewed && g_ptr_array_find_with_equal_func(names, viewed, g_str_equal, &index);
  guint next = again ? index + 1 : 0;
  pxw_playback_set_node(self->playback, next < names->len ? names->pdata[next] : NULL);
}

void pxw_viewer_pin_selected(PxwViewer *self)
{
  g_autoptr(GPtrArray) names = list_selected_pictures(self);
  if (names->len == 0)
    return;
  g_free(self->pinned);
  self->pinned = g_strdup(names->pdata[0]);
  pxw_viewer_start_wipe(self);
}

void pxw_viewer_start_wipe(PxwViewer *self)
{
  const PxwNode *input = pxw_graph_get_main_input(pxw_workspace_get_played_graph(self->workspace));
  if (self->pinned || input)
    pxw_playback_set_second_node(self->playback,
                                 self->pinned ? self->pinned : input->statement->name);
  else
    pxw_workspace_tell(self->workspace, _("This graph has no input. Pin a node to compare with."));
}

void pxw_viewer_forget_lost_nodes(PxwViewer *self)
{
  const char *viewed = pxw_playback_get_node(self->playback);
  const char *second = pxw_playback_get_second_node(self->playback);
  if (!find_node(self, self->pinned))
    g_clear_pointer(&self->pinned, g_free);
  if (viewed && !find_node(self, viewed))
    pxw_playback_set_node(self->playback, NULL);
  if (second && !find_node(self, second))
    pxw_playback_set_second_node(self->playback, NULL);
}

/* Inside a group, or out of it again, a name may mean another node. */
void pxw_viewer_forget_nodes(PxwViewer *self)
{
  g_clear_pointer(&self->pinned, g_free);
  pxw_playback_set_node(self->playback, NULL);
  pxw_playback_set_second_node(self->playback, NULL);
}
