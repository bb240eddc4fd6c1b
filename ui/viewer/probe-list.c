#include "viewer/probe-list.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets.h"

#define SWATCH 10
#define MAX_ROWS 100

enum {
  SWATCH_COLUMN,
  NAME_COLUMN,
  FIRST_CHANNEL_COLUMN,
};

struct _PxwProbeList {
  AdwBin parent_instance;
  PxwPlayback *playback;
  GtkGrid *grid; /* a row of headings, then one for each node */
  int n_rows;    /* without the headings */
  GtkWidget *place;
};

G_DEFINE_FINAL_TYPE(PxwProbeList, pxw_probe_list, ADW_TYPE_BIN)

/* The rows are the last nodes, which are the nearest to the viewed one. NULL if there is none. */
static const PxwProbeValue *find_value(PxwProbeList *self, int row)
{
  const PxwProbe *probe = pxw_playback_get_probe(self->playback);
  int index = probe ? (int)probe->values->len - 1 - (self->n_rows - row) : -1;
  return index < 0 ? NULL : &g_array_index(probe->values, PxwProbeValue, index);
}

static void draw_swatch(GtkDrawingArea *swatch, cairo_t *cr, int width, int height, gpointer self)
{
  int row;
  gtk_grid_query_child(PXW_PROBE_LIST(self)->grid, GTK_WIDGET(swatch), NULL, &row, NULL, NULL);
  const PxwProbeValue *value = find_value(self, row);
  if (!value || !value->inside)
    return;
  cairo_set_source_rgb(cr, fmax(value->rgba[0], 0), fmax(value->rgba[1], 0),
                       fmax(value->rgba[2], 0));
  cairo_paint(cr);
}

static void add_numbers(PxwProbeList *self, int row, const char *const texts[4], const char *style)
{
  for (int channel = 0; channel < 4; channel++) {
    GtkWidget *label = pxw_label_new(texts[channel], style);
    g_object_set(label, "xalign", 1.0F, "width-chars", 4, NULL);
    gtk_grid_attach(self->grid, label, FIRST_CHANNEL_COLUMN + channel, row, 1, 1);
  }
}

static void add_row(PxwProbeList *self)
{
  int row = ++self->n_rows;
  GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH, "content-height",
                                   SWATCH, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *name = pxw_label_new(NULL, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, self, NULL);
  g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
  gtk_grid_attach(self->grid, swatch, SWATCH_COLUMN, row, 1, 1);
  gtk_grid_attach(self->grid, name, NAME_COLUMN, row, 1, 1);
  add_numbers(self, row, (const char *const[4]){NULL}, "numeric");
}

static void set_cell(PxwProbeList *self, int column, int row, const char *text)
{
  gtk_label_set_label(GTK_LABEL(gtk_grid_get_child_at(self->grid, column, row)), text);
}

/* The tooltip has the digits that the table has no room for. */
static void fill_row(PxwProbeList *self, int row, const PxwProbeValue *value)
{
  const float *rgba = value->rgba;
  g_autofree char *exact = value->inside
                               ? g_strdup_printf("%s: %.6g  %.6g  %.6g  %.6g", value->node, rgba[0],
                                                 rgba[1], rgba[2], rgba[3])
                               : g_strdup_printf(_("%s has no such pixel"), value->node);
  set_cell(self, NAME_COLUMN, row, value->node);
  gtk_widget_set_tooltip_text(gtk_grid_get_child_at(self->grid, NAME_COLUMN, row), exact);
  gtk_widget_queue_draw(gtk_grid_get_child_at(self->grid, SWATCH_COLUMN, row));
  for (int channel = 0; channel < 4; channel++) {
    g_autofree char *text =
        g_strdup_printf(fabsf(rgba[channel]) < 10 ? "%.3f" : "%.4g", rgba[channel]);
    set_cell(self, FIRST_CHANNEL_COLUMN + channel, row, value->inside ? text : "–");
  }
}

static void update(PxwProbeList *self)
{
  const PxwProbe *probe = pxw_playback_get_probe(self->playback);
  int n_rows = probe ? (int)MIN(probe->values->len, MAX_ROWS) : 0;
  g_autofree char *place = probe ? g_strdup_printf("%d, %d", probe->x, probe->y) : g_strdup("…");

  gtk_label_set_label(GTK_LABEL(self->place), place);
  while (self->n_rows > n_rows)
    gtk_grid_remove_row(self->grid, self->n_rows--);
  while (self->n_rows < n_rows)
    add_row(self);
  for (int row = 1; row <= n_rows; row++)
    fill_row(self, row, find_value(self, row));
}

void pxw_probe_list_set_playback(PxwProbeList *self, PxwPlayback *playback)
{
  self->playback = playback;
  pxw_observe(playback, "probe", update, self);
  update(self);
}

static void pxw_probe_list_class_init(PxwProbeListClass *klass)
{
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "probe");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pxw_probe_list_init(PxwProbeList *self)
{
  const char *const headings[] = {C_("red", "R"), C_("green", "G"), C_("blue", "B"),
                                  C_("alpha", "A")};
  self->grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 5, "row-spacing", 2, NULL);
  self->place = pxw_label_new(NULL, "dim-label");
  g_object_set(self->place, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_grid_attach(self->grid, self->place, SWATCH_COLUMN, 0, 2, 1);
  add_numbers(self, 0, headings, "dim-label");
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "child", self->grid, NULL));
}
