#include "display/gl.h"

#include <glib/gi18n-lib.h>

#include "graph/error.h"

/* GL keeps a flag for each kind of error, and a lost context may never run out of them. */
#define MAX_ERROR_FLAGS 8

void pxw_texture_prepare(PxwTexture *texture, int width, int height)
{
  if (!texture->name)
    glGenTextures(1, &texture->name);
  glBindTexture(GL_TEXTURE_2D, texture->name);
  if (texture->width == width && texture->height == height)
    return;
  texture->width = width;
  texture->height = height;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  /* The default filter needs mipmaps, and would draw black. */
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void pxw_texture_clear(PxwTexture *texture)
{
  glDeleteTextures(1, &texture->name);
  *texture = (PxwTexture){0};
}

void pxw_texture_fill(int width, int height, const void *pixels, gsize stride)
{
  glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(stride / 4));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

guint8 *pxw_texture_read(const PxwTexture *texture)
{
  /* Through a framebuffer, as OpenGL ES has no glGetTexImage(). */
  guint8 *pixels = g_malloc0_n(texture->height, (gsize)texture->width * 4);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
  glReadPixels(0, 0, texture->width, texture->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glDeleteFramebuffers(1, &framebuffer);
  return pixels;
}

gboolean pxw_gl_finish(GError **error)
{
  /* Without a context, calls do nothing and report nothing. */
  if (!glGetString(GL_VERSION)) {
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                        _("The OpenGL context is lost; restart Pixweld"));
    return FALSE;
  }
  glFinish();
  GLenum status = glGetError();
  if (status == GL_NO_ERROR)
    return TRUE;
  for (int i = 0; i < MAX_ERROR_FLAGS; i++)
    glGetError();
  if (status == GL_OUT_OF_MEMORY)
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                        _("OpenGL has no memory left for the picture; try a smaller one"));
  else
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE, _("OpenGL failed with error 0x%04x"), status);
  return FALSE;
}
