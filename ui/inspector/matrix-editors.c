/* Lists as a grid of numbers: any short one, and the weights of a convolution. */
#include "inspector/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/literal.h"
#include "model/value-commands.h"
#include "widgets.h"

#define MAX_SIDE 7
#define MAX_PLAIN_COLUMNS 4
#define MAX_PLAIN_ENTRIES 25
#define WEIGHT_DECIMALS 6

/* Any expression will do, though the list is then shown as text. */
static gboolean commit(PxwField *field, GtkWidget *entry, const char *text)
{
  g_autoptr(GArray) numbers = pxw_number_list_read(pxw_field_get_value(field));
  g_autoptr(PxwExpr) typed = pxw_expr_parse_all(text, NULL);
  if (!numbers)
    return FALSE;
  if (!typed)
    return pxw_field_commit_typed(field, entry, text); /* which says why */
  g_autoptr(GString) list = g_string_new("[");
  for (guint i = 0; i < numbers->len; i++) {
    g_autofree char *number = pxw_format_number(pxw_number_at(numbers, i));
    g_string_append(list, i == pxw_field_get_index(entry) ? text : number);
    g_string_append(list, i + 1 < numbers->len ? ", " : "]");
  }
  return pxw_field_commit_typed(field, entry, list->str);
}

static gboolean has_cells(GtkGrid *grid, int count, int columns)
{
  int last = count - 1;
  GtkWidget *cell = gtk_grid_get_child_at(grid, last % columns, last / columns);
  return cell && cell == gtk_widget_get_last_child(GTK_WIDGET(grid)) &&
         pxw_field_get_index(cell) == (guint)last;
}

static void show_cells(PxwField *field, GtkWidget *widget, const PxwExpr *value, int columns)
{
  GtkGrid *grid = GTK_GRID(widget);
  gboolean fresh = !has_cells(grid, (int)value->n_operands, columns);
  if (fresh)
    pxw_widget_remove_children(grid);
  for (int i = 0; i < (int)value->n_operands; i++) {
    if (fresh) {
      g_autofree char *label = g_strdup_printf("%s %d", field->param.name, i + 1);
      gtk_grid_attach(grid, pxw_field_cell_new(field, label, commit, i), i % columns, i / columns,
                      1, 1);
    }
    GtkWidget *cell = gtk_grid_get_child_at(grid, i % columns, i / columns);
    pxw_field_entry_show_number(cell, value->operands[i]->number);
    pxw_widget_set_class(cell, "zero", value->operands[i]->number == 0);
  }
}

static GtkWidget *new_grid(void)
{
  return g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, "column-homogeneous",
                      TRUE, NULL);
}

/* Any short list */

static gboolean grid_accepts(const PxwField *field, const PxwExpr *value)
{
  g_autoptr(GArray) numbers = pxw_number_list_read(value);
  return numbers && numbers->len > 0 && numbers->len <= MAX_PLAIN_ENTRIES &&
         (field->param.length == 0 || numbers->len == field->param.length);
}

static void grid_build(PxwField *field)
{
  field->wide = new_grid();
}

static void grid_show(PxwField *field, const PxwExpr *value)
{
  int length = (int)value->n_operands, side = (int)round(sqrt(length));
  gboolean square = length > MAX_PLAIN_COLUMNS && side * side == length;
  show_cells(field, field->wide, value, square ? side : MIN(length, MAX_PLAIN_COLUMNS));
}

const PxwValueEditor pxw_grid_editor = {grid_accepts, grid_build, grid_show};

/* The kernel of `convolve` */

/* The node's `width`; 0 if that is computed or too great. */
static int count_columns(const PxwField *field)
{
  PxwGraph *graph = pxw_workspace_get_graph(field->workspace);
  const PxwNode *node = pxw_graph_find_node(graph, field->node);
  if (pxw_node_type_find_param(node->type, "width") < 0)
    return 0;
  const PxwExpr *width = pxw_graph_get_literal(graph, node, "width");
  return width && width->number >= 1 && width->number <= MAX_SIDE ? (int)width->number : 0;
}

static gboolean kernel_accepts(const PxwField *field, const PxwExpr *value)
{
  g_autoptr(GArray) weights = pxw_number_list_read(value);
  guint columns = count_columns(field);
  return weights && weights->len > 0 && columns > 0 && weights->len % columns == 0 &&
         weights->len / columns <= MAX_SIDE;
}

static void add_rings(PxwField *field, int rings)
{
  g_autoptr(GArray) weights = pxw_number_list_read(pxw_field_get_value(field));
  int columns = count_columns(field);
  g_autoptr(GArray) resized = pxw_number_list_add_rings(weights, &columns, rings);
  pxw_command_set_kernel(field->workspace, field->node, resized, columns);
}

static void on_shrink(GtkWidget *button, PxwField *field)
{
  add_rings(field, -1);
}

static void on_grow(GtkWidget *button, PxwField *field)
{
  add_rings(field, 1);
}

static double add_up(const PxwExpr *list)
{
  double sum = 0;
  for (guint i = 0; i < list->n_operands; i++)
    sum += list->operands[i]->number;
  return sum;
}

static void on_normalize(GtkWidget *button, PxwField *field)
{
  const PxwExpr *value = pxw_field_get_value(field);
  g_autoptr(GArray) weights = pxw_number_list_read(value);
  double sum = add_up(value);
  for (guint i = 0; i < weights->len; i++)
    pxw_number_at(weights, i) = pxw_round_to(pxw_number_at(weights, i) / sum, WEIGHT_DECIMALS);
  pxw_field_set_numbers(field, weights, FALSE);
}

static void kernel_build(PxwField *field)
{
  field->compact = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(field->compact), pxw_field_button_new(field, "list-remove-symbolic",
                                                               _("Smaller Kernel"), on_shrink));
  gtk_box_append(GTK_BOX(field->compact),
                 pxw_field_button_new(field, "list-add-symbolic", _("Larger Kernel"), on_grow));

  GtkWidget *normalize = g_object_new(GTK_TYPE_BUTTON, "label", _("Normalize"), "tooltip-text",
                                      _("Scale the weights so that they add up to 1"), NULL);
  gtk_widget_add_css_class(normalize, "small");
  g_signal_connect(normalize, "clicked", G_CALLBACK(on_normalize), field);
  GtkWidget *footer = gtk_center_box_new();
  gtk_center_box_set_start_widget(GTK_CENTER_BOX(footer), pxw_label_new("", "hint"));
  gtk_center_box_set_end_widget(GTK_CENTER_BOX(footer), normalize);

  field->wide = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append(GTK_BOX(field->wide), new_grid());
  gtk_box_append(GTK_BOX(field->wide), footer);
}

static void kernel_show(PxwField *field, const PxwExpr *value)
{
  int columns = count_columns(field), side = MAX(columns, (int)value->n_operands / columns);
  show_cells(field, gtk_widget_get_first_child(field->wide), value, columns);
  gtk_widget_set_sensitive(gtk_widget_get_first_child(field->compact), side > 1);
  gtk_widget_set_sensitive(gtk_widget_get_last_child(field->compact), side + 2 <= MAX_SIDE);

  GtkCenterBox *footer = GTK_CENTER_BOX(gtk_widget_get_last_child(field->wide));
  double sum = pxw_round_to(add_up(value), WEIGHT_DECIMALS - 2);
  g_autofree char *number = pxw_format_number(sum);
  g_autofree char *text = g_strdup_printf(_("Sum: %s"), number);
  gtk_label_set_label(GTK_LABEL(gtk_center_box_get_start_widget(footer)), text);
  gtk_widget_set_sensitive(gtk_center_box_get_end_widget(footer), sum != 0 && sum != 1);
}

const PxwValueEditor pxw_kernel_editor = {kernel_accepts, kernel_build, kernel_show};
