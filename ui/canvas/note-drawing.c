#include "canvas/note-drawing.h"

#include <math.h>

#include "widgets.h"

#define PADDING 10
#define RADIUS 9
#define FONT_SCALE 0.9
#define LEAST_WIDTH 64
#define LEAST_HEIGHT 32

static const GdkRGBA note_color = {0.96F, 0.76F, 0.07F, 1};

static double get_width(const PxwNote *note)
{
  return fmax(note->width, LEAST_WIDTH);
}

static PangoLayout *lay_out_text(const PxwNote *note, GtkWidget *widget)
{
  PangoLayout *layout = gtk_widget_create_pango_layout(widget, note->text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

  pango_attr_list_insert(attributes, pango_attr_scale_new(FONT_SCALE));
  pango_layout_set_width(layout, pango_units_from_double(get_width(note) - 2 * PADDING));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  if (note->kind == PXW_NOTE_FRAME) {
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
  }
  pango_layout_set_attributes(layout, attributes);
  return layout;
}

static int get_text_height(PangoLayout *layout)
{
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  return height;
}

graphene_rect_t pxw_note_get_bounds(const PxwNote *note, GtkWidget *widget)
{
  g_autoptr(PangoLayout) layout = note->kind == PXW_NOTE_TEXT ? lay_out_text(note, widget) : NULL;
  double least = layout ? get_text_height(layout) + 2 * PADDING : LEAST_HEIGHT;
  return GRAPHENE_RECT_INIT(note->x, note->y, get_width(note), fmax(note->height, least));
}

static GdkRGBA fade(GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

/* Three dots in the corner that resizes. */
static void snapshot_grip(GtkSnapshot *snapshot, graphene_rect_t bounds, GdkRGBA color)
{
  static const graphene_point_t dots[] = {{7, 7}, {11, 7}, {7, 11}};
  graphene_point_t corner;
  graphene_rect_get_bottom_right(&bounds, &corner);
  for (guint i = 0; i < G_N_ELEMENTS(dots); i++)
    gtk_snapshot_append_color(
        snapshot, &color, &GRAPHENE_RECT_INIT(corner.x - dots[i].x, corner.y - dots[i].y, 2, 2));
}

void pxw_note_snapshot(const PxwNote *note, GtkWidget *widget, gboolean selected,
                       GtkSnapshot *snapshot)
{
  gboolean frame = note->kind == PXW_NOTE_FRAME;
  g_autoptr(PangoLayout) layout = lay_out_text(note, widget);
  graphene_rect_t bounds = pxw_note_get_bounds(note, widget), title = bounds;
  GskRoundedRect outline;
  GdkRGBA ink;

  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
  GdkRGBA fill = frame ? fade(ink, 0.06F) : fade(note_color, 0.24F);
  GdkRGBA edge = frame ? fade(ink, 0.2F) : fade(note_color, 0.7F);
  float line = selected ? 2 : 1;
  if (selected)
    edge = pxw_widget_lookup_color(widget, "accent_color", 1);
  title.size.height = PXW_FRAME_TITLE_HEIGHT;

  gsk_rounded_rect_init_from_rect(&outline, &bounds, RADIUS);
  gtk_snapshot_push_rounded_clip(snapshot, &outline);
  gtk_snapshot_append_color(snapshot, &fill, &bounds);
  if (frame)
    gtk_snapshot_append_color(snapshot, &fill, &title);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_append_border(snapshot, &outline, (float[]){line, line, line, line},
                             (GdkRGBA[]){edge, edge, edge, edge});
  snapshot_grip(snapshot, bounds, fade(ink, 0.35F));

  int top = frame ? (PXW_FRAME_TITLE_HEIGHT - get_text_height(layout)) / 2 : PADDING;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(note->x + PADDING, note->y + top));
  gtk_snapshot_append_layout(snapshot, layout, &ink);
  gtk_snapshot_restore(snapshot);
}
