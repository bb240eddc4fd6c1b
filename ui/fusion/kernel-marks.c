#include "fusion/kernel-marks.h"

#include <adwaita.h>

#define FONT_SIZE 11 /* pixels */
#define PADDING 5
#define GAUGE_WIDTH 26
#define GAUGE_HEIGHT 5
#define CUT_SIZE 20
#define ICON_SIZE 12

static GdkRGBA get_paper(void)
{
  float gray = adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0.13F : 1;
  return (GdkRGBA){gray, gray, gray, 1};
}

static PangoLayout *lay_out(GtkWidget *widget, const char *text)
{
  PangoLayout *layout = gtk_widget_create_pango_layout(widget, text);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_size_new_absolute(FONT_SIZE * PANGO_SCALE));
  pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
  pango_layout_set_attributes(layout, attributes);
  return layout;
}

static float get_width(PangoLayout *layout)
{
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return (float)width;
}

static void add_text(GtkSnapshot *snapshot, PangoLayout *layout, float x, const GdkRGBA *color)
{
  int height;
  pango_layout_get_pixel_size(layout, NULL, &height);
  int y = (PXW_MARK_HEIGHT - height) / 2;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, y));
  gtk_snapshot_append_layout(snapshot, layout, color);
  gtk_snapshot_restore(snapshot);
}

static void add_pill(GtkSnapshot *snapshot, graphene_rect_t bounds, const GdkRGBA *color)
{
  GskRoundedRect shape;
  gsk_rounded_rect_init_from_rect(&shape, &bounds, MIN(bounds.size.width, bounds.size.height) / 2);
  gtk_snapshot_push_rounded_clip(snapshot, &shape);
  gtk_snapshot_append_color(snapshot, color, &bounds);
  gtk_snapshot_pop(snapshot);
}

/* Two pills, since the GL renderer drops the edges of a thin border with such round ends. */
static void add_plate(GtkSnapshot *snapshot, float width, float height, const GdkRGBA *border)
{
  GdkRGBA paper = get_paper();
  add_pill(snapshot, GRAPHENE_RECT_INIT(0, 0, width, height), border);
  add_pill(snapshot, GRAPHENE_RECT_INIT(1, 1, width - 2, height - 2), &paper);
}

static void add_gauge(GtkSnapshot *snapshot, float x, double share, const PxwRegion *region)
{
  GdkRGBA color = pxw_region_get_color(region, 1), track = pxw_region_get_color(region, 0.25F);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT(x, (PXW_MARK_HEIGHT - GAUGE_HEIGHT) / 2.0F, GAUGE_WIDTH, GAUGE_HEIGHT);
  add_pill(snapshot, bounds, &track);
  bounds.size.width = CLAMP(share * GAUGE_WIDTH, 2, GAUGE_WIDTH);
  add_pill(snapshot, bounds, &color);
}

GskRenderNode *pxw_mark_new_chip(GtkWidget *widget, const PxwRegion *region)
{
  g_autofree char *numbers = pxw_region_format_numbers(region);
  g_autoptr(PangoLayout) layout = lay_out(widget, numbers);
  pango_layout_set_width(layout, 4 * PXW_MARK_HEIGHT * PANGO_SCALE);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  float width = MAX(get_width(layout) + 2 * PADDING, PXW_MARK_HEIGHT);
  GdkRGBA color = pxw_region_get_color(region, 1), paper = get_paper();

  GtkSnapshot *snapshot = gtk_snapshot_new();
  add_pill(snapshot, GRAPHENE_RECT_INIT(0, 0, width, PXW_MARK_HEIGHT), &color);
  add_text(snapshot, layout, (width - get_width(layout)) / 2, &paper);
  return gtk_snapshot_free_to_node(snapshot);
}

GskRenderNode *pxw_mark_new_label(GtkWidget *widget, const PxwRegion *region, const PxwLoad *load)
{
  g_autoptr(GskRenderNode) chip = pxw_mark_new_chip(widget, region);
  if (load->ms <= 0)
    return g_steal_pointer(&chip);

  double share = pxw_load_get_share(load);
  g_autofree char *time_text = pxw_words_for_time(load->ms);
  g_autofree char *share_text = pxw_words_for_share(share);
  g_autoptr(PangoLayout) time = lay_out(widget, time_text), percent = lay_out(widget, share_text);
  graphene_rect_t chip_bounds;
  gsk_render_node_get_bounds(chip, &chip_bounds);
  float time_x = chip_bounds.size.width + PADDING, gauge_x = time_x + get_width(time) + PADDING + 2;
  float percent_x = gauge_x + GAUGE_WIDTH + PADDING;
  float width = share < 0 ? gauge_x : percent_x + get_width(percent) + PADDING + 2;
  GdkRGBA color = pxw_region_get_color(region, 1);

  GtkSnapshot *snapshot = gtk_snapshot_new();
  add_plate(snapshot, width, PXW_MARK_HEIGHT, &color);
  gtk_snapshot_append_node(snapshot, chip);
  add_text(snapshot, time, time_x, &color);
  if (share >= 0) {
    add_gauge(snapshot, gauge_x, share, region);
    add_text(snapshot, percent, percent_x, &color);
  }
  return gtk_snapshot_free_to_node(snapshot);
}

GskRenderNode *pxw_mark_new_cut(GtkWidget *widget, const PxwRegion *region)
{
  g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
      gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), "edit-cut-symbolic", NULL,
      2 * ICON_SIZE, gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);
  GdkRGBA color = pxw_region_get_color(region, 1);
  float inset = (CUT_SIZE - ICON_SIZE) / 2.0F;

  GtkSnapshot *snapshot = gtk_snapshot_new();
  add_plate(snapshot, CUT_SIZE, CUT_SIZE, &color);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(inset, inset));
  gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, ICON_SIZE,
                                           ICON_SIZE, (const GdkRGBA[]){color, color, color, color},
                                           4);
  return gtk_snapshot_free_to_node(snapshot);
}
