#include "canvas/port-view.h"

#include <glib/gi18n.h>

#include "widgets.h"

struct _PxwPortView {
  GtkWidget parent_instance;
  PxwPort *port;
  GtkWidget *wire; /* stands for the wire into it, for a screen reader; NULL if there is none */
};

G_DEFINE_FINAL_TYPE(PxwPortView, pxw_port_view, GTK_TYPE_WIDGET)

char *pxw_port_describe(const PxwPort *port)
{
  if (port->from_node)
    return g_strdup_printf(_("Wired from %s"), port->from_node);
  if (port->output)
    return g_strdup(port->number ? _("Gives a number") : _("Gives an image"));
  return g_strdup(port->number ? _("Takes a number") : _("Takes an image"));
}

static void name_wire(PxwPortView *self)
{
  const PxwPort *port = self->port;
  g_clear_pointer(&self->wire, gtk_widget_unparent);
  if (!port->from_node)
    return;

  g_autofree char *source = g_strjoin(".", port->from_node, port->from_port, NULL);
  /* Translators: the names of two nodes, then that of the second one's port. */
  g_autofree char *label =
      g_strdup_printf(_("Wire from %s to %s input %s"), source, port->node, port->name);
  self->wire = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "can-target",
                            FALSE, NULL);
  pxw_widget_set_label(self->wire, label);
  gtk_widget_set_parent(self->wire, GTK_WIDGET(self));
}

void pxw_port_view_set_port(PxwPortView *self, const PxwPort *port)
{
  gboolean same = self->port && g_strcmp0(self->port->from_node, port->from_node) == 0 &&
                  g_strcmp0(self->port->from_port, port->from_port) == 0;
  g_clear_pointer(&self->port, pxw_port_free);
  self->port = pxw_port_copy(port);
  if (same)
    return;

  /* Translators: the name of a node, then that of its port. */
  g_autofree char *label =
      g_strdup_printf(port->output ? _("%s output %s") : _("%s input %s"), port->node, port->name);
  g_autofree char *description = pxw_port_describe(port);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_widget_add_css_class(GTK_WIDGET(self), port->output ? "output" : "input");
  pxw_widget_set_class(self, "number", port->number);
  pxw_widget_set_class(self, "empty", !port->output && !port->from_node);
  name_wire(self);
}

const PxwPort *pxw_port_view_get_port(PxwPortView *self)
{
  return self->port;
}

graphene_point_t pxw_port_view_locate(PxwPortView *self, GtkWidget *ancestor)
{
  graphene_rect_t bounds;
  graphene_point_t center = {0};
  if (gtk_widget_compute_bounds(GTK_WIDGET(self), ancestor, &bounds))
    graphene_rect_get_center(&bounds, &center);
  return center;
}

/* Setting a tooltip's text would ask the display where the pointer is, and search the canvas. */
static gboolean pxw_port_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                            GtkTooltip *tooltip)
{
  g_autofree char *description = pxw_port_describe(PXW_PORT_VIEW(widget)->port);
  gtk_tooltip_set_text(tooltip, description);
  return TRUE;
}

static void pxw_port_view_dispose(GObject *object)
{
  g_clear_pointer(&PXW_PORT_VIEW(object)->wire, gtk_widget_unparent);
  G_OBJECT_CLASS(pxw_port_view_parent_class)->dispose(object);
}

static void pxw_port_view_finalize(GObject *object)
{
  g_clear_pointer(&PXW_PORT_VIEW(object)->port, pxw_port_free);
  G_OBJECT_CLASS(pxw_port_view_parent_class)->finalize(object);
}

static void pxw_port_view_class_init(PxwPortViewClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = pxw_port_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = pxw_port_view_finalize;
  GTK_WIDGET_CLASS(klass)->query_tooltip = pxw_port_view_query_tooltip;
  gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(klass), GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "port");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_BUTTON);
}

static void pxw_port_view_init(PxwPortView *self)
{
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
}

PxwPortView *pxw_port_view_new(void)
{
  return g_object_new(PXW_TYPE_PORT_VIEW, NULL);
}
