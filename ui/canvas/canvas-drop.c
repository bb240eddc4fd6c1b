/* Takes what is dropped on the canvas: files, and node types from the palette. */
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

#include "model/commands.h"
#include "model/paths.h"
#include "model/wiring-commands.h"
#include "widgets.h"

#define WIRE_REACH 28

static void drop_type(PxwCanvas *self, const char *name, graphene_point_t at)
{
  const PxwNodeType *type = pxw_graph_find_type(pxw_workspace_get_graph(self->workspace), name);
  graphene_rect_t area = {at, {0, 0}};
  graphene_rect_inset(&area, -WIRE_REACH, -WIRE_REACH);
  const PxwWire *wire = pxw_canvas_pick_wire(self, area, NULL);
  graphene_point_t corner = pxw_canvas_hang_node(at);

  if (type && wire && pxw_wiring_type_fits(type, wire->from) &&
      pxw_wiring_type_fits(type, wire->to)) {
    g_autoptr(GPtrArray) targets = pxw_canvas_list_plugs(self, wire->to);
    pxw_command_add_between(self->workspace, name, corner.x, corner.y, wire->from, targets);
  } else {
    pxw_command_add_node(self->workspace, name, corner.x, corner.y);
  }
}

static gboolean is_graph(GFile *file)
{
  const char *path = g_file_peek_path(file);
  return path && pxw_paths_is_graph(path);
}

/* NULL if one of them cannot be an input's source, after saying why. */
static GStrv list_paths(PxwCanvas *self, const GSList *files)
{
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (; files; files = files->next) {
    const char *path = g_file_peek_path(files->data);
    if (!path || is_graph(files->data)) {
      pxw_workspace_tell(self->workspace,
                         path ? _("A graph cannot be an input; choose Open to edit it")
                              : _("Only files on this computer can be dropped here"));
      return NULL;
    }
    g_strv_builder_add(paths, path);
  }
  return g_strv_builder_end(paths);
}

static gboolean drop_files(PxwCanvas *self, const GSList *files, graphene_point_t at)
{
  if (files && !files->next && is_graph(files->data))
    return pxw_widget_open_file(self, files->data);
  g_auto(GStrv) paths = list_paths(self, files);
  if (!paths || !paths[0])
    return FALSE;

  PxwNodeView *view = pxw_canvas_pick_node(self, at);
  const char *name = view ? pxw_node_view_get_name(view) : NULL;
  const PxwNodeType *type =
      name ? pxw_outline_get_type(pxw_workspace_get_graph(self->workspace), name) : NULL;
  graphene_point_t corner = pxw_canvas_hang_node(at);
  if (type && type->kind == PXW_NODE_INPUT && !paths[1])
    pxw_command_set_source(self->workspace, name, paths[0]);
  else
    pxw_command_add_inputs(self->workspace, (const char *const *)paths, corner.x, corner.y);
  return TRUE;
}

static gboolean on_drop(PxwCanvas *self, const GValue *value, double x, double y)
{
  gtk_widget_grab_focus(GTK_WIDGET(self));
  graphene_point_t at = pxw_canvas_to_graph(self, (graphene_point_t){x, y});
  if (G_VALUE_HOLDS(value, GDK_TYPE_FILE_LIST))
    return drop_files(self, g_value_get_boxed(value), at);
  drop_type(self, gtk_string_object_get_string(g_value_get_object(value)), at);
  return TRUE;
}

void pxw_canvas_add_drop_target(PxwCanvas *self)
{
  GType types[] = {GTK_TYPE_STRING_OBJECT, GDK_TYPE_FILE_LIST};
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
  gtk_drop_target_set_gtypes(target, types, G_N_ELEMENTS(types));
  pxw_observe(target, "drop", on_drop, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
