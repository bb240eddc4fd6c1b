#include "canvas/node-view.h"

#include <glib/gi18n.h>

#include "widgets.h"

#define N_HUES 6 /* the .hue-N rules of style.css */

struct _PxwNodeView {
  GtkWidget parent_instance;
  GtkWidget *heading, *rows, *thumbnail_slot;
  GtkPicture *thumbnail;
  GtkLabel *name_label, *type_label, *problem_label;

  char *name;
  graphene_point_t position;
  gboolean selected;
  char *problems, *failure; /* either may be NULL */
  char *shape;              /* which rows there are; they are made again when it changes */
  GPtrArray *ports;         /* of PxwPortView */
  GPtrArray *values;        /* of GtkLabel */
};

G_DEFINE_FINAL_TYPE(PxwNodeView, pxw_node_view, GTK_TYPE_WIDGET)

static GtkWidget *new_cell(const char *text, const char *css_class, gboolean trailing)
{
  GtkWidget *label = pxw_label_new(text, css_class);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  gtk_label_set_xalign(GTK_LABEL(label), trailing ? 1 : 0);
  gtk_widget_set_hexpand(label, trailing);
  return label;
}

static void add_row(PxwNodeView *self, const PxwPort *port)
{
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  /* Wires run from left to right in every language. */
  gtk_widget_set_direction(GTK_WIDGET(row), GTK_TEXT_DIR_LTR);
  pxw_widget_set_class(row, "plain", !port->socket);
  gtk_box_append(row, new_cell(port->name, port->value ? "dim-label" : NULL, port->output));

  if (port->value) {
    GtkWidget *value = new_cell(NULL, "value", TRUE);
    gtk_box_append(row, value);
    g_ptr_array_add(self->values, value);
  }
  if (port->socket) {
    GtkWidget *dot = GTK_WIDGET(pxw_port_view_new());
    if (port->output)
      gtk_box_append(row, dot);
    else
      gtk_box_prepend(row, dot);
    g_ptr_array_add(self->ports, dot);
  }
  gtk_box_append(GTK_BOX(self->rows), GTK_WIDGET(row));
}

static void update_rows(PxwNodeView *self, const GPtrArray *ports)
{
  g_autoptr(GString) shape = g_string_new(NULL);
  for (guint i = 0; i < ports->len; i++) {
    const PxwPort *port = ports->pdata[i];
    g_string_append_printf(shape, "%s %d%d%d%d,", port->name, port->output, port->number,
                           port->socket, port->value != NULL);
  }
  if (g_strcmp0(shape->str, self->shape) != 0) {
    g_free(self->shape);
    self->shape = g_strdup(shape->str);
    g_ptr_array_set_size(self->ports, 0);
    g_ptr_array_set_size(self->values, 0);
    pxw_widget_remove_children(self->rows);
    for (guint i = 0; i < ports->len; i++)
      add_row(self, ports->pdata[i]);
  }

  for (guint i = 0, n_ports = 0, n_values = 0; i < ports->len; i++) {
    const PxwPort *port = ports->pdata[i];
    if (port->socket)
      pxw_port_view_set_port(self->ports->pdata[n_ports++], port);
    if (port->value)
      gtk_label_set_label(self->values->pdata[n_values++], port->value);
  }
}

static void update_heading(PxwNodeView *self, const PxwNodeType *type,
                           const PxwStatement *statement)
{
  const char *title = type ? type->title : statement->type;
  if (!title)
    title = _("Not understood");
  g_autofree char *text =
      statement->bypass ? g_strdup_printf(_("%s, bypassed"), title) : g_strdup(title);
  gtk_label_set_label(self->type_label, text);

  /* A category keeps its hue whichever other categories exist. */
  gboolean tinted =
      type && type->category && type->kind != PXW_NODE_INPUT && type->kind != PXW_NODE_OUTPUT;
  g_autofree char *hue =
      tinted ? g_strdup_printf("hue-%u", g_str_hash(type->category) % N_HUES) : NULL;
  if (!hue || !gtk_widget_has_css_class(self->heading, hue))
    gtk_widget_set_css_classes(self->heading, (const char *[]){"header", hue, NULL});
}

static void show_faults(PxwNodeView *self)
{
  const char *text = self->problems ? self->problems : self->failure;
  gtk_label_set_label(self->problem_label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->problem_label), text != NULL);
  pxw_widget_set_class(self, "broken", text != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text ? text : gtk_label_get_label(self->type_label), -1);
}

static gboolean on_problem_tooltip(GtkLabel *label, int x, int y, gboolean by_keyboard,
                                   GtkTooltip *tooltip)
{
  gtk_tooltip_set_text(tooltip, gtk_label_get_label(label));
  return TRUE;
}

void pxw_node_view_update(PxwNodeView *self, const PxwGraph *graph, const PxwStatement *statement,
                          const char *problems)
{
  g_autoptr(GPtrArray) ports = pxw_outline_list_ports(graph, statement);
  update_heading(self, pxw_outline_get_type(graph, self->name), statement);
  update_rows(self, ports);
  pxw_widget_set_class(self, "bypassed", statement->bypass);

  g_free(self->problems);
  self->problems = g_strdup(problems);
  show_faults(self);
}

void pxw_node_view_set_failure(PxwNodeView *self, const char *failure)
{
  if (g_strcmp0(failure, self->failure) == 0)
    return;
  g_free(self->failure);
  self->failure = g_strdup(failure);
  show_faults(self);
}

void pxw_node_view_set_selected(PxwNodeView *self, gboolean selected)
{
  if (selected == self->selected)
    return;
  self->selected = selected;
  pxw_widget_set_class(self, "selected", selected);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

gboolean pxw_node_view_is_selected(PxwNodeView *self)
{
  return self->selected;
}

void pxw_node_view_set_thumbnail(PxwNodeView *self, GdkPaintable *thumbnail)
{
  gtk_picture_set_paintable(self->thumbnail, thumbnail);
  gtk_widget_set_visible(self->thumbnail_slot, thumbnail != NULL);
}

gboolean pxw_node_view_has_thumbnail(PxwNodeView *self)
{
  return gtk_widget_get_visible(self->thumbnail_slot);
}

const char *pxw_node_view_get_name(PxwNodeView *self)
{
  return self->name;
}

const GPtrArray *pxw_node_view_get_ports(PxwNodeView *self)
{
  return self->ports;
}

PxwPortView *pxw_node_view_find_output(PxwNodeView *self, const char *name)
{
  for (guint i = 0; i < self->ports->len; i++) {
    const PxwPort *port = pxw_port_view_get_port(self->ports->pdata[i]);
    if (port->output && (!name || g_str_equal(name, port->name)))
      return self->ports->pdata[i];
  }
  return NULL;
}

void pxw_node_view_set_position(PxwNodeView *self, graphene_point_t position)
{
  self->position = position;
}

graphene_point_t pxw_node_view_get_position(PxwNodeView *self)
{
  return self->position;
}

graphene_rect_t pxw_node_view_get_bounds(PxwNodeView *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  int width, height;
  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  width = MAX(width, PXW_NODE_VIEW_WIDTH);
  gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
  return (graphene_rect_t){self->position, {width, height}};
}

static void pxw_node_view_dispose(GObject *object)
{
  pxw_widget_remove_children(object);
  G_OBJECT_CLASS(pxw_node_view_parent_class)->dispose(object);
}

static void pxw_node_view_finalize(GObject *object)
{
  PxwNodeView *self = PXW_NODE_VIEW(object);
  g_free(self->name);
  g_free(self->problems);
  g_free(self->failure);
  g_free(self->shape);
  g_ptr_array_unref(self->ports);
  g_ptr_array_unref(self->values);
  G_OBJECT_CLASS(pxw_node_view_parent_class)->finalize(object);
}

static void pxw_node_view_class_init(PxwNodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = pxw_node_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = pxw_node_view_finalize;
  gtk_widget_class_set_css_name(widget_class, "node");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("canvas/node-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, heading);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, rows);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, thumbnail_slot);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, thumbnail);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, name_label);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, type_label);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeView, problem_label);
  gtk_widget_class_bind_template_callback(widget_class, on_problem_tooltip);
}

static void pxw_node_view_init(PxwNodeView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->ports = g_ptr_array_new();
  self->values = g_ptr_array_new();
}

PxwNodeView *pxw_node_view_new(const char *name)
{
  PxwNodeView *self = g_object_new(PXW_TYPE_NODE_VIEW, NULL);
  g_autofree char *label = g_strdup_printf(_("Node %s"), name);
  self->name = g_strdup(name);
  gtk_label_set_label(self->name_label, name);
  pxw_widget_set_label(self, label);
  return self;
}
