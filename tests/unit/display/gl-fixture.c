#include "gl-fixture.h"

#include <epoxy/egl.h>
#include <epoxy/glx.h>
#include <math.h>

#include "display/gl.h"

enum {
  TOOLKIT,
  LENT,
  N_CONTEXTS,
};

struct GlFixture {
  EGLDisplay egl;
  EGLenum api;
  Display *x;
  GLXPbuffer surfaces[N_CONTEXTS];
  void *contexts[N_CONTEXTS];
};

static EGLDisplay find_egl_display(void)
{
  if (!epoxy_has_egl())
    return EGL_NO_DISPLAY;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (eglInitialize(display, NULL, NULL))
      return display;
  }
  EGLDeviceEXT device = NULL;
  EGLint count = 0;
  if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
      !eglQueryDevicesEXT(1, &device, &count) || count == 0)
    return EGL_NO_DISPLAY;
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
  return eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static void open_egl(GlFixture *self, gboolean es)
{
  static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                   EGL_NONE};
  self->egl = find_egl_display();
  self->api = es ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
  if (!self->egl || !eglBindAPI(self->api))
    return;
  for (int i = 0; i < N_CONTEXTS; i++)
    self->contexts[i] =
        eglCreateContext(self->egl, EGL_NO_CONFIG_KHR, self->contexts[TOOLKIT], version);
}

static void open_glx(GlFixture *self)
{
  static const int wishes[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
  static const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
  self->x = XOpenDisplay(NULL);
  if (!self->x || !epoxy_has_glx(self->x))
    return;
  int count = 0;
  GLXFBConfig *configs = glXChooseFBConfig(self->x, DefaultScreen(self->x), wishes, &count);
  for (int i = 0; count > 0 && i < N_CONTEXTS; i++) {
    self->surfaces[i] = glXCreatePbuffer(self->x, configs[0], size);
    self->contexts[i] =
        glXCreateNewContext(self->x, configs[0], GLX_RGBA_TYPE, self->contexts[TOOLKIT], True);
  }
  XFree((void *)configs);
}

GlFixture *gl_fixture_new(GlFixtureKind kind)
{
  g_autoptr(GlFixture) self = g_new0(GlFixture, 1);
  if (kind == GL_FIXTURE_GLX)
    open_glx(self);
  else
    open_egl(self, kind == GL_FIXTURE_EGL_ES);
  return self->contexts[TOOLKIT] && self->contexts[LENT] ? g_steal_pointer(&self) : NULL;
}

void gl_fixture_free(GlFixture *self)
{
  for (int i = 0; i < N_CONTEXTS; i++) {
    if (self->surfaces[i])
      glXDestroyPbuffer(self->x, self->surfaces[i]);
    if (self->contexts[i] && self->x)
      glXDestroyContext(self->x, self->contexts[i]);
    else if (self->contexts[i])
      eglDestroyContext(self->egl, self->contexts[i]);
  }
  if (self->x)
    XCloseDisplay(self->x);
  g_free(self);
}

static gboolean use(GlFixture *self, void *context, GLXPbuffer surface)
{
  if (self->x)
    return glXMakeContextCurrent(self->x, surface, surface, context);
  return eglBindAPI(self->api) &&
         eglMakeCurrent(self->egl, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static gboolean make_current(gpointer data)
{
  GlFixture *self = data;
  return use(self, self->contexts[LENT], self->surfaces[LENT]);
}

static void clear_current(gpointer data)
{
  use(data, NULL, None);
}

PxwGlContext gl_fixture_lend(GlFixture *self)
{
  return (PxwGlContext){make_current, clear_current, self};
}

typedef struct {
  GlFixture *fixture;
  PxwTexture texture;
} Reading;

static gpointer read_texture(gpointer data)
{
  const Reading *reading = data;
  GlFixture *self = reading->fixture;
  g_assert_true(use(self, self->contexts[TOOLKIT], self->surfaces[TOOLKIT]));
  guint8 *pixels = pxw_texture_read(&reading->texture);
  g_assert_true(pxw_gl_finish(NULL));
  clear_current(self);
  return pixels;
}

gsize gl_fixture_count_differences(GlFixture *self, const PxwDisplayImage *image,
                                   const PxwFrame *frame)
{
  g_assert_cmpint(image->width, ==, frame->width);
  g_assert_cmpint(image->height, ==, frame->height);
  gsize row = (gsize)image->width * 4, count = 0;
  g_autofree guint8 *texels = NULL;
  if (image->texture) {
    Reading reading = {self, {image->texture, image->width, image->height}};
    texels = g_thread_join(g_thread_new("toolkit", read_texture, &reading));
  }
  for (gsize y = 0; y < (gsize)image->height; y++) {
    const guint8 *seen = texels ? texels + y * row : image->pixels + y * image->stride;
    const guint8 *source = (const guint8 *)frame->planes[0] + y * frame->strides[0];
    for (gsize i = 0; i < row; i++) {
      double weight = texels && i % 4 != 3 ? source[i | 3] / 255.0 : 1;
      count += seen[i] != lround(source[i] * weight);
    }
  }
  return count;
}
