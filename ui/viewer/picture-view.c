#include "viewer/picture-view.h"

#include <math.h>

#include "widgets.h"

#define CHECKER 10

struct _PxwPictureView {
  GtkWidget parent_instance;
  PxwPlayback *playback;
  guint redraw_source;
};

G_DEFINE_FINAL_TYPE(PxwPictureView, pxw_picture_view, GTK_TYPE_WIDGET)

static void snapshot_checkerboard(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  static const GdkRGBA dark = {0.4F, 0.4F, 0.4F, 1}, light = {0.6F, 0.6F, 0.6F, 1};
  const graphene_rect_t tile = GRAPHENE_RECT_INIT(0, 0, 2 * CHECKER, 2 * CHECKER);

  gtk_snapshot_push_repeat(snapshot, area, &tile);
  gtk_snapshot_append_color(snapshot, &dark, &tile);
  gtk_snapshot_append_color(snapshot, &light, &GRAPHENE_RECT_INIT(0, 0, CHECKER, CHECKER));
  gtk_snapshot_append_color(snapshot, &light,
                            &GRAPHENE_RECT_INIT(CHECKER, CHECKER, CHECKER, CHECKER));
  gtk_snapshot_pop(snapshot);
}

static void pxw_picture_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  double aspect;
  GdkTexture *picture = pxw_playback_get_picture(PXW_PICTURE_VIEW(widget)->playback, &aspect);
  if (!picture)
    return;

  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  graphene_rect_t area;
  area.size.width = ceil(fmin(width, height * aspect));
  area.size.height = ceil(fmin(height, width / aspect));
  area.origin.x = floorf((width - area.size.width) / 2);
  area.origin.y = floorf((height - area.size.height) / 2);
  snapshot_checkerboard(snapshot, &area);
  gtk_snapshot_append_texture(snapshot, picture, &area);
}

static void redraw(gpointer data)
{
  PxwPictureView *self = data;
  self->redraw_source = 0;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Where drawing cannot keep up with a video, asking for it at once would starve GTK's idle work,
 * such as laying out text and greeting a screen reader. */
static void on_picture(PxwPictureView *self)
{
  if (!self->redraw_source)
    self->redraw_source = g_idle_add_once(redraw, self);
}

static void pxw_picture_view_dispose(GObject *object)
{
  g_clear_handle_id(&PXW_PICTURE_VIEW(object)->redraw_source, g_source_remove);
  G_OBJECT_CLASS(pxw_picture_view_parent_class)->dispose(object);
}

void pxw_picture_view_set_playback(PxwPictureView *self, PxwPlayback *playback)
{
  self->playback = playback;
  pxw_observe(playback, "picture", on_picture, self);
}

static void pxw_picture_view_class_init(PxwPictureViewClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = pxw_picture_view_dispose;
  GTK_WIDGET_CLASS(klass)->snapshot = pxw_picture_view_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void pxw_picture_view_init(PxwPictureView *self)
{
}
