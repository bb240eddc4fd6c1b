#include "canvas/thumbnail.h"

/* Pictures between these ratios of width to height are cropped to fill the slot. */
#define MIN_FILLING_RATIO 1.3
#define MAX_FILLING_RATIO 3.0

struct _PxwThumbnail {
  GObject parent_instance;
  PxwPlayback *playback;
  gulong handler;
  char *node;
  GdkTexture *texture;
};

static void snapshot_picture(GdkPaintable *paintable, GdkSnapshot *snapshot, double width,
                             double height)
{
  GdkTexture *texture = PXW_THUMBNAIL(paintable)->texture;
  if (!texture)
    return;
  double ratio = gdk_paintable_get_intrinsic_aspect_ratio(GDK_PAINTABLE(texture));
  gboolean fills = ratio >= MIN_FILLING_RATIO && ratio <= MAX_FILLING_RATIO;
  double wide = fills ? MAX(width, height * ratio) : MIN(width, height * ratio);
  double high = wide / ratio;
  gtk_snapshot_append_texture(
      snapshot, texture, &GRAPHENE_RECT_INIT((width - wide) / 2, (height - high) / 2, wide, high));
}

static GdkPaintableFlags get_flags(GdkPaintable *paintable)
{
  return GDK_PAINTABLE_STATIC_SIZE;
}

static void init_paintable(GdkPaintableInterface *iface)
{
  iface->snapshot = snapshot_picture;
  iface->get_flags = get_flags;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(PxwThumbnail, pxw_thumbnail, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GDK_TYPE_PAINTABLE, init_paintable))

static void update(PxwThumbnail *self)
{
  if (g_set_object(&self->texture, pxw_playback_get_thumbnail(self->playback, self->node)))
    gdk_paintable_invalidate_contents(GDK_PAINTABLE(self));
}

static void pxw_thumbnail_finalize(GObject *object)
{
  PxwThumbnail *self = PXW_THUMBNAIL(object);
  g_signal_handler_disconnect(self->playback, self->handler);
  g_object_unref(self->playback);
  g_clear_object(&self->texture);
  g_free(self->node);
  G_OBJECT_CLASS(pxw_thumbnail_parent_class)->finalize(object);
}

static void pxw_thumbnail_class_init(PxwThumbnailClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = pxw_thumbnail_finalize;
}

static void pxw_thumbnail_init(PxwThumbnail *self)
{
}

GdkPaintable *pxw_thumbnail_new(PxwPlayback *playback, const char *node)
{
  PxwThumbnail *self = g_object_new(PXW_TYPE_THUMBNAIL, NULL);
  self->node = g_strdup(node);
  self->playback = g_object_ref(playback);
  /* Without its number, GLib would search the handlers of all thumbnails to end this one. */
  self->handler = g_signal_connect_swapped(playback, "thumbnails", G_CALLBACK(update), self);
  update(self);
  return GDK_PAINTABLE(self);
}
