#include "canvas/port-view.h"

#include <glib/gi18n.h>

#include "widgets.h"

struct _PxwPortView {
  GtkWidget parent_instance;
  PxwPort *port;
};

G_DEFINE_FINAL_TYPE(PxwPortView, pxw_port_view, GTK_TYPE_WIDGET)

static char *describe(const PxwPort *port)
{
  if (port->from_node)
    return g_strdup_printf(_("Wired from %s"), port->from_node);
  if (port->output)
    return g_strdup(port->number ? _("Gives a number") : _("Gives an image"));
  return g_strdup(port->number ? _("Takes a number") : _("Takes an image"));
}

void pxw_port_view_set_port(PxwPortView *self, const PxwPort *port)
{
  gboolean same = self->port && g_strcmp0(self->port->from_node, port->from_node) == 0;
  g_clear_pointer(&self->port, pxw_port_free);
  self->port = pxw_port_copy(port);
  if (same)
    return;

  /* Translators: the name of a node, then that of its port. */
  g_autofree char *label =
      g_strdup_printf(port->output ? _("%s output %s") : _("%s input %s"), port->node, port->name);
  g_autofree char *description = describe(port);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), description);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_widget_add_css_class(GTK_WIDGET(self), port->output ? "output" : "input");
  pxw_widget_set_class(self, "number", port->number);
  pxw_widget_set_class(self, "empty", !port->output && !port->from_node);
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

static void pxw_port_view_finalize(GObject *object)
{
  g_clear_pointer(&PXW_PORT_VIEW(object)->port, pxw_port_free);
  G_OBJECT_CLASS(pxw_port_view_parent_class)->finalize(object);
}

static void pxw_port_view_class_init(PxwPortViewClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = pxw_port_view_finalize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "port");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_BUTTON);
}

static void pxw_port_view_init(PxwPortView *self)
{
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
}

PxwPortView *pxw_port_view_new(void)
{
  return g_object_new(PXW_TYPE_PORT_VIEW, NULL);
}
