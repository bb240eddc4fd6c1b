/* Opens the search for a purpose, and acts on what is chosen in it. */
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "canvas/node-search.h"
#include "model/commands.h"
#include "model/wiring-commands.h"
#include "widgets.h"

#define HEADING_MIDDLE 20
#define PORT_DEPTH 50 /* about how far below a node's top its first ports are */
#define GAP 48

graphene_point_t pxw_canvas_hang_node(graphene_point_t at)
{
  return (graphene_point_t){round(at.x - PXW_NODE_VIEW_WIDTH / 2.0), roundf(at.y - HEADING_MIDDLE)};
}

static void open_search(PxwCanvas *self, graphene_point_t at, const PxwSearchOffer *offer)
{
  pxw_canvas_point_popover(self, self->search, at);
  pxw_node_search_open(PXW_NODE_SEARCH(self->search), pxw_workspace_get_graph(self->workspace),
                       offer);
}

void pxw_canvas_search(PxwCanvas *self)
{
  graphene_point_t at = pxw_canvas_get_pointer(self);
  self->purpose = (PxwSearchPurpose){pxw_canvas_hang_node(at)};
  open_search(self, at, &(PxwSearchOffer){_("Search nodes")});
}

void pxw_canvas_search_at_wire_end(PxwCanvas *self, const PxwPort *port, graphene_point_t at)
{
  self->purpose = (PxwSearchPurpose){
      {port->output ? at.x : at.x - PXW_NODE_VIEW_WIDTH, at.y - PORT_DEPTH}, port};
  open_search(self, at, &(PxwSearchOffer){_("Search nodes that fit"), {port}});
}

/* Where a neighbor on the side of `port` would stand. */
static graphene_point_t find_place_beside(PxwCanvas *self, const PxwPort *port)
{
  graphene_rect_t bounds = pxw_node_view_get_bounds(pxw_canvas_find_view(self, port->node));
  graphene_rect_offset(&bounds, port->output ? bounds.size.width + GAP : -PXW_NODE_VIEW_WIDTH - GAP,
                       0);
  return bounds.origin;
}

void pxw_canvas_search_partner(PxwCanvas *self, PxwPortView *view)
{
  const PxwPort *port = pxw_port_view_get_port(view);
  g_autoptr(GPtrArray) partners =
      pxw_wiring_list_partners(pxw_workspace_get_graph(self->workspace), port);
  /* Translators: the name of a node, then that of its port. */
  g_autofree char *prompt = g_strdup_printf(_("Connect %s.%s to…"), port->node, port->name);
  self->purpose = (PxwSearchPurpose){find_place_beside(self, port), port};
  open_search(self, pxw_canvas_locate_port(view), &(PxwSearchOffer){prompt, {port}, partners});
}

void pxw_canvas_search_follower(PxwCanvas *self, PxwPortView *output)
{
  const PxwPort *port = pxw_port_view_get_port(output);
  g_autoptr(GPtrArray) targets = pxw_canvas_list_plugs(self, port);
  g_autofree char *prompt = g_strdup_printf(_("Insert after %s…"), port->node);
  self->purpose = (PxwSearchPurpose){find_place_beside(self, port), port, TRUE};
  open_search(self, pxw_canvas_locate_port(output),
              &(PxwSearchOffer){prompt, {port, targets->len > 0 ? targets->pdata[0] : NULL}});
}

static void on_type_chosen(PxwCanvas *self, const char *type)
{
  PxwSearchPurpose purpose = self->purpose;
  graphene_point_t position = pxw_canvas_find_room(self, purpose.position);
  double x = roundf(position.x), y = roundf(position.y);
  if (purpose.between) {
    g_autoptr(GPtrArray) targets = pxw_canvas_list_plugs(self, purpose.port);
    pxw_command_add_between(self->workspace, type, x, y, purpose.port, targets);
  } else if (purpose.port) {
    pxw_command_add_wired(self->workspace, type, x, y, purpose.port);
  } else {
    pxw_command_add_node(self->workspace, type, x, y);
  }
  pxw_canvas_focus_current(self);
}

static void on_port_chosen(PxwCanvas *self, const PxwPort *port)
{
  pxw_command_rewire(self->workspace, self->purpose.port, port, NULL);
  pxw_canvas_focus_current(self);
}

void pxw_canvas_add_node(PxwCanvas *self, const char *type)
{
  self->purpose = (PxwSearchPurpose){pxw_canvas_hang_node(pxw_canvas_get_pointer(self))};
  on_type_chosen(self, type);
}

void pxw_canvas_add_search(PxwCanvas *self)
{
  self->search = pxw_node_search_new();
  gtk_widget_set_parent(self->search, GTK_WIDGET(self));
  pxw_observe(self->search, "chosen", on_type_chosen, self);
  pxw_observe(self->search, "port-chosen", on_port_chosen, self);
}
