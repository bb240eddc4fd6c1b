#include "inspector/color-well.h"

#include <math.h>

#include "widgets.h"

#define WELL "pxw-well"
#define DECIMALS 3
#define CHECKER_SIDE 6

typedef struct {
  PxwField *field;
  guint first;
  gboolean has_alpha;
  GtkWidget *swatch, *chooser;
  GdkRGBA color;
  /* A chooser ends at white, so it gets a brighter color divided by this. */
  double brightness;
  gboolean opening;
} Well;

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Well *well = data;
  for (int y = 0; y < height; y += CHECKER_SIDE)
    for (int x = 0; x < width; x += CHECKER_SIDE) {
      double gray = (x + y) / CHECKER_SIDE % 2 ? 0.6 : 0.85;
      cairo_set_source_rgb(cr, gray, gray, gray);
      cairo_rectangle(cr, x, y, CHECKER_SIDE, CHECKER_SIDE);
      cairo_fill(cr);
    }
  gdk_cairo_set_source_rgba(cr, &well->color);
  cairo_paint(cr);
}

static GArray *read_list(const Well *well)
{
  g_autoptr(GArray) list = pxw_number_list_read(pxw_field_get_value(well->field));
  return list && list->len >= well->first + 3 ? g_steal_pointer(&list) : NULL;
}

void pxw_color_well_update(GtkWidget *widget)
{
  Well *well = g_object_get_data(G_OBJECT(widget), WELL);
  g_autoptr(GArray) list = read_list(well);
  const double *c = &pxw_number_at(list, well->first);
  double peak = fmax(fmax(c[0], c[1]), fmax(c[2], 1));
  double alpha = well->has_alpha && list->len > 3 ? CLAMP(c[3], 0, 1) : 1;
  well->color = (GdkRGBA){(float)fmax(c[0] / peak, 0), (float)fmax(c[1] / peak, 0),
                          (float)fmax(c[2] / peak, 0), (float)alpha};
  if (!well->chooser || !gtk_widget_get_mapped(well->chooser))
    well->brightness = peak;
  gtk_widget_queue_draw(well->swatch);
}

static void on_chosen(GtkColorChooser *chooser, GParamSpec *pspec, Well *well)
{
  g_autoptr(GArray) list = well->opening ? NULL : read_list(well);
  if (!list)
    return;
  const PxwParam *param = &well->field->param;
  GdkRGBA color;
  gtk_color_chooser_get_rgba(chooser, &color);
  const double channels[] = {color.red, color.green, color.blue};
  for (guint i = 0; i < G_N_ELEMENTS(channels); i++) {
    double number = pxw_round_to(channels[i] * well->brightness, DECIMALS);
    pxw_number_at(list, well->first + i) = CLAMP(number, param->low, param->high);
  }
  if (well->has_alpha && (color.alpha < 1 || list->len > 3)) {
    g_array_set_size(list, 4);
    pxw_number_at(list, 3) = CLAMP(pxw_round_to(color.alpha, DECIMALS), param->low, param->high);
  }
  pxw_field_set_numbers(well->field, list, TRUE);
}

static void on_opening(GtkMenuButton *button, gpointer data)
{
  Well *well = data;
  pxw_color_well_update(GTK_WIDGET(button));
  well->opening = TRUE;
  if (!well->chooser) {
    well->chooser = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", well->has_alpha,
                                 "show-editor", TRUE, NULL);
    g_signal_connect(well->chooser, "notify::rgba", G_CALLBACK(on_chosen), well);
    gtk_menu_button_set_popover(
        button, g_object_new(GTK_TYPE_POPOVER, "child", well->chooser, "has-arrow", FALSE, NULL));
  }
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(well->chooser), &well->color);
  well->opening = FALSE;
}

GtkWidget *pxw_color_well_new(PxwField *field, const char *label, guint first, gboolean has_alpha)
{
  Well *well = g_new0(Well, 1);
  *well = (Well){field, first, has_alpha};
  well->swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", has_alpha ? 54 : 14,
                              "hexpand", !has_alpha, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class(well->swatch, "swatch");
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(well->swatch), draw, well, NULL);

  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", well->swatch, "direction", GTK_ARROW_LEFT, NULL);
  gtk_widget_add_css_class(button, "well");
  pxw_widget_set_label(button, label);
  g_object_set_data_full(G_OBJECT(button), WELL, well, g_free);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_opening, well, NULL);
  return button;
}
