/* The few OpenGL operations that all routes share. They work alike on OpenGL 3 and OpenGL ES 3,
 * and need a current context. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* RGBA8. All zeros is none yet. */
typedef struct {
  GLuint name;
  int width, height;
} PxwTexture;

/* Creates or resizes the texture as needed, and binds it to GL_TEXTURE_2D. */
void pxw_texture_prepare(PxwTexture *texture, int width, int height);
void pxw_texture_clear(PxwTexture *texture);
/* Fills the bound texture. With a pixel-unpack buffer bound, `pixels` is NULL. */
void pxw_texture_fill(int width, int height, const void *pixels, gsize stride);
/* Its pixels, in rows without padding. Free them with g_free(). */
guint8 *pxw_texture_read(const PxwTexture *texture);

/* Waits for all commands so far, and fails if one of them did. */
gboolean pxw_gl_finish(GError **error);
