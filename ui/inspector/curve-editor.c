/* A tone curve whose points are moved with the pointer, the arrow keys or typed numbers. */
#include "inspector/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/curve.h"
#include "widgets.h"

#define CURVE "pxw-curve"
#define HEIGHT 150
#define MARGIN 7
#define POINT_RADIUS 4
#define GRAB_DISTANCE 12
#define DIVISIONS 4
#define KEY_STEP 0.01
#define LONG_KEY_STEP 0.1

typedef struct {
  PxwField *field;
  GArray *points;
  guint current;
  GtkWidget *area, *tone, *result, *remove_button;
  graphene_point_t grabbed; /* where the point lay when the drag began */
} Curve;

static void free_curve(gpointer data)
{
  g_clear_pointer(&((Curve *)data)->points, g_array_unref);
  g_free(data);
}

static Curve *get_curve(const PxwField *field)
{
  return g_object_get_data(G_OBJECT(field->wide), CURVE);
}

static guint count_points(const Curve *self)
{
  return self->points->len / 2;
}

static graphene_point_t to_screen(const Curve *self, double tone, double result)
{
  return GRAPHENE_POINT_INIT(MARGIN + tone * (gtk_widget_get_width(self->area) - 2 * MARGIN),
                             MARGIN + (1 - result) * (HEIGHT - 2 * MARGIN));
}

static void from_screen(const Curve *self, double x, double y, double *tone, double *result)
{
  *tone = (x - MARGIN) / (gtk_widget_get_width(self->area) - 2 * MARGIN);
  *result = 1 - (y - MARGIN) / (HEIGHT - 2 * MARGIN);
}

static graphene_point_t locate(const Curve *self, guint index)
{
  return to_screen(self, pxw_curve_tone(self->points, index),
                   pxw_curve_result(self->points, index));
}

static void draw_grid(const Curve *self, cairo_t *cr)
{
  graphene_point_t low = to_screen(self, 0, 0), high = to_screen(self, 1, 1);
  for (int i = 0; i <= DIVISIONS; i++) {
    graphene_point_t at = to_screen(self, (double)i / DIVISIONS, (double)i / DIVISIONS);
    cairo_move_to(cr, floorf(at.x) + 0.5, low.y);
    cairo_line_to(cr, floorf(at.x) + 0.5, high.y);
    cairo_move_to(cr, low.x, floorf(at.y) + 0.5);
    cairo_line_to(cr, high.x, floorf(at.y) + 0.5);
  }
  cairo_move_to(cr, low.x, low.y);
  cairo_line_to(cr, high.x, high.y);
  cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.25);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Curve *self = data;
  draw_grid(self, cr);
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(self->area), &color);
  gdk_cairo_set_source_rgba(cr, &color);
  for (int i = 0; i <= width; i++) {
    double tone = (double)i / width;
    graphene_point_t at = to_screen(self, tone, pxw_curve_follow(self->points, tone));
    cairo_line_to(cr, at.x, at.y);
  }
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);

  for (guint i = 0; i < count_points(self); i++) {
    graphene_point_t at = locate(self, i);
    cairo_arc(cr, at.x, at.y, i == self->current ? POINT_RADIUS + 1 : POINT_RADIUS, 0, 2 * G_PI);
    cairo_set_operator(cr, i == self->current ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_CLEAR);
    cairo_fill_preserve(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    cairo_stroke(cr);
  }
}

static void select_point(Curve *self, int index)
{
  self->current = CLAMP(index, 0, (int)count_points(self) - 1);
  double tone = pxw_curve_tone(self->points, self->current);
  double result = pxw_curve_result(self->points, self->current);
  pxw_field_entry_show_number(self->tone, tone);
  pxw_field_entry_show_number(self->result, result);
  gtk_widget_set_sensitive(self->remove_button, count_points(self) > 2);
  g_autofree char *description = g_strdup_printf(
      _("Point %u of %u: %g becomes %g"), self->current + 1, count_points(self), tone, result);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
  gtk_widget_queue_draw(self->area);
}

static void move_point(Curve *self, double tone, double result, gboolean continuous)
{
  pxw_curve_move(self->points, self->current, tone, result);
  select_point(self, (int)self->current);
  pxw_field_set_numbers(self->field, self->points, continuous);
}

static void on_add(GtkWidget *button, PxwField *field)
{
  Curve *self = get_curve(field);
  self->current = pxw_curve_subdivide(self->points);
  pxw_field_set_numbers(field, self->points, FALSE);
}

static void on_remove(GtkWidget *button, PxwField *field)
{
  Curve *self = get_curve(field);
  if (count_points(self) > 2)
    pxw_field_set_numbers(field, g_array_remove_range(self->points, 2 * self->current, 2), FALSE);
}

/* Selects the nearest point, if one is within reach. */
static gboolean pick(Curve *self, double x, double y)
{
  float least = GRAB_DISTANCE;
  for (guint i = 0; i < count_points(self); i++) {
    graphene_point_t at = locate(self, i);
    float distance = graphene_point_distance(&at, &GRAPHENE_POINT_INIT(x, y), NULL, NULL);
    if (distance < least) {
      least = distance;
      select_point(self, (int)i);
    }
  }
  return least < GRAB_DISTANCE;
}

static void on_drag_begin(GtkGesture *drag, double x, double y, Curve *self)
{
  gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus(self->area);
  if (!pick(self, x, y)) {
    double tone, result;
    from_screen(self, x, y, &tone, &result);
    select_point(self, (int)pxw_curve_add(self->points, tone, result));
    pxw_field_set_numbers(self->field, self->points, TRUE);
  }
  self->grabbed = locate(self, self->current);
}

static void on_drag_update(GtkGesture *drag, double dx, double dy, Curve *self)
{
  double tone, result;
  from_screen(self, self->grabbed.x + dx, self->grabbed.y + dy, &tone, &result);
  if (dx != 0 || dy != 0)
    move_point(self, tone, result, TRUE);
}

static void on_right_click(GtkGesture *click, int n_presses, double x, double y, Curve *self)
{
  if (pick(self, x, y))
    on_remove(NULL, self->field);
}

static gboolean on_key(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers,
                       Curve *self)
{
  double step = modifiers & GDK_SHIFT_MASK ? LONG_KEY_STEP : KEY_STEP;
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  if (dx || dy)
    move_point(self, pxw_curve_tone(self->points, self->current) + dx * step,
               pxw_curve_result(self->points, self->current) + dy * step, TRUE);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    select_point(self, (int)self->current + (key == GDK_KEY_Page_Up ? -1 : 1));
  else if (key == GDK_KEY_Insert || key == GDK_KEY_Return)
    on_add(NULL, self->field);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    on_remove(NULL, self->field);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean commit(PxwField *field, GtkWidget *entry, const char *text)
{
  Curve *self = get_curve(field);
  double point[] = {pxw_curve_tone(self->points, self->current),
                    pxw_curve_result(self->points, self->current)};
  if (!pxw_field_read_number(field, text, &point[pxw_field_get_index(entry)]))
    return FALSE;
  move_point(self, point[0], point[1], FALSE);
  return TRUE;
}

static GtkWidget *new_area(Curve *self)
{
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "focusable", TRUE,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  g_autofree char *label = g_strdup_printf(_("%s curve"), self->field->param.name);
  pxw_widget_set_label(area, label);
  gtk_widget_add_css_class(area, "curve");
  gtk_widget_add_css_class(area, self->field->role); /* a channel's curve has its color */
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);

  GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect(click, "pressed", G_CALLBACK(on_right_click), self);
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_controller(area, keys);
  return area;
}

static gboolean accepts(const PxwField *field, const PxwExpr *value)
{
  g_autoptr(GArray) points = pxw_number_list_read(value);
  return points && points->len > 0 && points->len % 2 == 0;
}

static void build(PxwField *field)
{
  const char *name = field->param.name;
  g_autofree char *tone = g_strdup_printf(_("Tone of the point in %s"), name);
  g_autofree char *result = g_strdup_printf(_("Result of the point in %s"), name);
  g_autofree char *add = g_strdup_printf(_("Add a point to %s"), name);
  g_autofree char *remove = g_strdup_printf(_("Remove the point from %s"), name);
  Curve *self = g_new0(Curve, 1);
  self->field = field;
  self->area = new_area(self);
  self->tone = pxw_field_cell_new(field, tone, commit, 0);
  self->result = pxw_field_cell_new(field, result, commit, 1);
  self->remove_button = pxw_field_button_new(field, "list-remove-symbolic", remove, on_remove);
  GtkWidget *const footer[] = {self->tone, pxw_label_new("→", "hint"), self->result,
                               self->remove_button,
                               pxw_field_button_new(field, "list-add-symbolic", add, on_add)};

  field->wide = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, NULL);
  g_object_set_data_full(G_OBJECT(field->wide), CURVE, self, free_curve);
  gtk_grid_attach(GTK_GRID(field->wide), self->area, 0, 0, G_N_ELEMENTS(footer), 1);
  for (int i = 0; i < (int)G_N_ELEMENTS(footer); i++)
    gtk_grid_attach(GTK_GRID(field->wide), footer[i], i, 1, 1, 1);
}

static void show(PxwField *field, const PxwExpr *value)
{
  Curve *self = get_curve(field);
  g_clear_pointer(&self->points, g_array_unref);
  self->points = pxw_number_list_read(value);
  pxw_number_list_sort_pairs(self->points);
  select_point(self, (int)self->current);
}

const PxwValueEditor pxw_curve_editor = {accepts, build, show};
