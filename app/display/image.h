/* A finished picture that a toolkit can draw: an OpenGL texture, or pixels in memory. */
#pragma once

#include <glib.h>

/* RGBA8 with the top row first. Read-only, and unchanged until the last reference is dropped. */
typedef struct {
  int width, height;
  double pixel_aspect; /* a pixel's width over its height */
  /* A complete GL_TEXTURE_2D with premultiplied alpha, which is what gdk_gl_texture_new() takes.
   * 0 when there is no GL context, or the picture is larger than a texture can be. */
  guint texture;
  /* Only when `texture` is 0. Alpha is straight: GDK_MEMORY_R8G8B8A8. */
  const guint8 *pixels;
  gsize stride;
} PxwDisplayImage;

PxwDisplayImage *pxw_display_image_ref(PxwDisplayImage *image);
/* Safe on any thread, also after the display is gone, so it suits a texture's destroy notify. */
void pxw_display_image_unref(PxwDisplayImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDisplayImage, pxw_display_image_unref)

/* `pixels` as bytes that hold a reference to the picture. */
GBytes *pxw_display_image_get_bytes(PxwDisplayImage *image);
