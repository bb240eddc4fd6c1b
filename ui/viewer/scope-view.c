#include "viewer/scope-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets.h"

#define DIVISIONS 4
#define TARGET 7.0
/* The angle from the Cb axis at which skin of any shade lies. */
#define SKIN_ANGLE (123 * G_PI / 180)

typedef struct {
  const char *node, *title;
  gboolean square;
  void (*draw_scale)(cairo_t *cr, double width, double height);
} Scope;

struct _PxwScopeView {
  GtkWidget parent_instance;
  PxwPlayback *playback;
  const Scope *scope; /* or NULL */
};

G_DEFINE_FINAL_TYPE(PxwScopeView, pxw_scope_view, GTK_TYPE_WIDGET)

enum {
  PROP_SCOPE = 1,
};

static void draw_columns(cairo_t *cr, double width, double height)
{
  for (int i = 1; i < DIVISIONS; i++) {
    cairo_move_to(cr, floor(width * i / DIVISIONS) + 0.5, 0);
    cairo_rel_line_to(cr, 0, height);
  }
  cairo_stroke(cr);
}

static void draw_rows(cairo_t *cr, double width, double height)
{
  for (int i = 1; i < DIVISIONS; i++) {
    cairo_move_to(cr, 0, floor(height * i / DIVISIONS) + 0.5);
    cairo_rel_line_to(cr, width, 0);
  }
  cairo_stroke(cr);
}

/* The boxes are where 75% color bars belong. */
static void draw_hues(cairo_t *cr, double width, double height)
{
  static const double bars[][3] = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                   {0, 1, 1}, {0, 0, 1}, {1, 0, 1}};
  double radius = fmin(width, height) / 2;

  cairo_translate(cr, width / 2, height / 2);
  cairo_arc(cr, 0, 0, radius - 0.5, 0, 2 * G_PI);
  cairo_line_to(cr, -radius, 0);
  cairo_move_to(cr, 0, -radius);
  cairo_line_to(cr, 0, radius);
  cairo_move_to(cr, 0, 0);
  cairo_line_to(cr, radius * cos(SKIN_ANGLE), -radius * sin(SKIN_ANGLE));
  cairo_stroke(cr);
  for (guint i = 0; i < G_N_ELEMENTS(bars); i++) {
    double r = bars[i][0], g = bars[i][1], b = bars[i][2], y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    cairo_set_source_rgb(cr, 0.3 + 0.7 * r, 0.3 + 0.7 * g, 0.3 + 0.7 * b);
    cairo_rectangle(cr, 0.75 * width * (b - y) / 1.8556 - TARGET / 2,
                    -0.75 * height * (r - y) / 1.5748 - TARGET / 2, TARGET, TARGET);
    cairo_stroke(cr);
  }
}

static const Scope scopes[] = {
    {"histogram", N_("Histogram"), FALSE, draw_columns},
    {"waveform", N_("Waveform"), FALSE, draw_rows},
    {"vectorscope", N_("Vectorscope"), TRUE, draw_hues},
};

static void snapshot_waiting(GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, _("Getting ready…"));
  int width, height;
  pango_layout_get_pixel_size(layout, &width, &height);
  gtk_snapshot_translate(snapshot,
                         &GRAPHENE_POINT_INIT((gtk_widget_get_width(widget) - width) / 2.0F,
                                              (gtk_widget_get_height(widget) - height) / 2.0F));
  gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 0.55F});
}

static void pxw_scope_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  const PxwScopeView *self = PXW_SCOPE_VIEW(widget);
  GdkTexture *plot = pxw_playback_get_scope(self->playback);
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, width, MIN(width, height));
  if (!self->scope || !plot) {
    if (pxw_playback_get_picture(self->playback, NULL))
      snapshot_waiting(widget, snapshot);
    return;
  }

  if (self->scope->square)
    area.size.width = area.size.height;
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(floorf((width - area.size.width) / 2),
                                                        floorf((height - area.size.height) / 2)));
  gtk_snapshot_append_texture(snapshot, plot, &area);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
  cairo_set_source_rgba(cr, 0.6, 0.6, 0.6, 0.45);
  cairo_set_line_width(cr, 1);
  self->scope->draw_scale(cr, area.size.width, area.size.height);
  cairo_destroy(cr);
}

void pxw_scope_view_set_playback(PxwScopeView *self, PxwPlayback *playback)
{
  self->playback = playback;
  pxw_observe(playback, "scope", gtk_widget_queue_draw, self);
}

static void pxw_scope_view_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const Scope *scope = PXW_SCOPE_VIEW(object)->scope;
  g_value_set_string(value, scope ? scope->node : "");
}

static void pxw_scope_view_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec)
{
  PxwScopeView *self = PXW_SCOPE_VIEW(object);
  self->scope = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(scopes); i++)
    if (g_strcmp0(g_value_get_string(value), scopes[i].node) == 0)
      self->scope = &scopes[i];

  if (self->scope)
    pxw_widget_set_label(self, _(self->scope->title));
  gtk_widget_set_visible(GTK_WIDGET(self), self->scope != NULL);
  pxw_playback_set_scope(self->playback, self->scope ? self->scope->node : NULL);
}

static void pxw_scope_view_class_init(PxwScopeViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  object_class->get_property = pxw_scope_view_get_property;
  object_class->set_property = pxw_scope_view_set_property;
  widget_class->snapshot = pxw_scope_view_snapshot;
  g_object_class_install_property(
      object_class, PROP_SCOPE,
      g_param_spec_string("scope", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_css_name(widget_class, "scope");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pxw_scope_view_init(PxwScopeView *self)
{
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
