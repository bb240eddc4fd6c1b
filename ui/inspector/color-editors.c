/* One color with its four numbers, and a gradient of evenly spaced colors. */
#include "inspector/color-well.h"

#include <glib/gi18n.h>

#include "widgets.h"

#define MAX_STOPS 8
#define GRADIENT_HEIGHT 18
#define STOPS "pxw-stops"

/* Colors */

static gboolean color_accepts(const PxwField *field, const PxwExpr *value)
{
  g_autoptr(GArray) color = pxw_number_list_read(value);
  return color && (color->len == 3 || color->len == 4);
}

static gboolean commit_channel(PxwField *field, GtkWidget *entry, const char *text)
{
  g_autoptr(GArray) color = pxw_number_list_read(pxw_field_get_value(field));
  guint channel = pxw_field_get_index(entry);
  double number;
  if (!color || !pxw_field_read_number(field, text, &number))
    return FALSE;
  g_array_set_size(color, MAX(color->len, channel + 1));
  pxw_number_at(color, channel) = number;
  pxw_field_set_numbers(field, color, FALSE);
  return TRUE;
}

static void color_build(PxwField *field)
{
  const char *const names[] = {_("red"), _("green"), _("blue"), _("alpha")};
  static const char *const classes[] = {"red", "green", "blue", "alpha"};
  field->compact = pxw_color_well_new(field, field->param.name, 0, TRUE);
  field->wide = g_object_new(GTK_TYPE_GRID, "column-spacing", 4, NULL);
  for (int i = 0; i < 4; i++) {
    g_autofree char *label = g_strdup_printf("%s %s", field->param.name, names[i]);
    GtkWidget *entry = pxw_field_cell_new(field, label, commit_channel, i);
    gtk_widget_set_tooltip_text(entry, names[i]);
    gtk_widget_add_css_class(entry, classes[i]);
    gtk_grid_attach(GTK_GRID(field->wide), entry, i, 0, 1, 1);
  }
}

static void color_show(PxwField *field, const PxwExpr *value)
{
  pxw_color_well_update(field->compact);
  for (guint i = 0; i < 4; i++)
    pxw_field_entry_show_number(gtk_grid_get_child_at(GTK_GRID(field->wide), (int)i, 0),
                                i < value->n_operands ? value->operands[i]->number : 1);
}

const PxwValueEditor pxw_color_editor = {color_accepts, color_build, color_show};

/* Gradients */

static gboolean gradient_accepts(const PxwField *field, const PxwExpr *value)
{
  g_autoptr(GArray) colors = pxw_number_list_read(value);
  return colors && colors->len > 0 && colors->len % 3 == 0 && colors->len / 3 <= MAX_STOPS;
}

static void draw_gradient(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const GArray *colors = g_object_get_data(G_OBJECT(area), STOPS);
  cairo_pattern_t *ramp = cairo_pattern_create_linear(0, 0, width, 0);
  for (guint i = 0; i < colors->len; i += 3) {
    const double *c = &pxw_number_at(colors, i);
    cairo_pattern_add_color_stop_rgb(ramp, i / MAX(colors->len - 3.0, 1), c[0], c[1], c[2]);
  }
  cairo_set_source(cr, ramp);
  cairo_paint(cr);
  cairo_pattern_destroy(ramp);
}

static void on_add_stop(GtkWidget *button, PxwField *field)
{
  static const double white[] = {1, 1, 1};
  g_autoptr(GArray) colors = pxw_number_list_read(pxw_field_get_value(field));
  pxw_field_set_numbers(field, g_array_append_vals(colors, white, 3), FALSE);
}

static void on_remove_stop(GtkWidget *button, PxwField *field)
{
  g_autoptr(GArray) colors = pxw_number_list_read(pxw_field_get_value(field));
  pxw_field_set_numbers(field, g_array_set_size(colors, colors->len - 3), FALSE);
}

static void gradient_build(PxwField *field)
{
  field->compact = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(field->compact),
                 pxw_field_button_new(field, "list-remove-symbolic", _("Remove the Last Color"),
                                      on_remove_stop));
  gtk_box_append(GTK_BOX(field->compact),
                 pxw_field_button_new(field, "list-add-symbolic", _("Add a Color"), on_add_stop));

  GtkWidget *ramp = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", GRADIENT_HEIGHT,
                                 "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(ramp, "swatch");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(ramp), draw_gradient, NULL, NULL);
  field->wide = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 2,
                             "column-homogeneous", TRUE, NULL);
  gtk_grid_attach(GTK_GRID(field->wide), ramp, 0, 0, 1, 1);
}

static void gradient_show(PxwField *field, const PxwExpr *value)
{
  GtkGrid *grid = GTK_GRID(field->wide);
  GtkWidget *ramp = gtk_grid_get_child_at(grid, 0, 0), *well;
  int count = (int)value->n_operands / 3;
  for (int i = 0; i < count; i++) {
    if (!gtk_grid_get_child_at(grid, i, 1)) {
      g_autofree char *label = g_strdup_printf("%s %d", field->param.name, i + 1);
      gtk_grid_attach(grid, pxw_color_well_new(field, label, 3 * i, FALSE), i, 1, 1, 1);
    }
    pxw_color_well_update(gtk_grid_get_child_at(grid, i, 1));
  }
  for (int i = count; (well = gtk_grid_get_child_at(grid, i, 1)); i++)
    gtk_grid_remove(grid, well);

  g_object_set(
      gtk_layout_manager_get_layout_child(gtk_widget_get_layout_manager(field->wide), ramp),
      "column-span", count, NULL);
  g_object_set_data_full(G_OBJECT(ramp), STOPS, pxw_number_list_read(value),
                         (GDestroyNotify)g_array_unref);
  gtk_widget_queue_draw(ramp);
  gtk_widget_set_sensitive(gtk_widget_get_first_child(field->compact), count > 1);
  gtk_widget_set_sensitive(gtk_widget_get_last_child(field->compact), count < MAX_STOPS);
}

const PxwValueEditor pxw_gradient_editor = {gradient_accepts, gradient_build, gradient_show};
