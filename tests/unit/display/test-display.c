/* The display on the CPU device: the choice of route, the pixels, and the pool of textures. */
#include "display/display.h"
#include "display/gl.h"
#include "display/route.h"
#include "gl-fixture.h"
#include "graph/error.h"
#include "noise.h"

typedef struct {
  GlFixture *gl;
  PxwDisplay *display;
  const PxwDeviceInfo *cpu;
  int n_rooms;
} Fixture;

static const GlFixtureKind egl = GL_FIXTURE_EGL, egl_es = GL_FIXTURE_EGL_ES;

static void count_room(gpointer data)
{
  ((Fixture *)data)->n_rooms++;
}

static void open_device(Fixture *f)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwDevice) device = pxw_display_open_device(f->display, f->cpu, &error);
  g_assert_no_error(error);
  g_assert_true(pxw_device_get_info(device) == f->cpu);
}

/* `data` is a GlFixtureKind, or NULL for no context. Skips the test if that cannot be had. */
static void set_up(Fixture *f, gconstpointer data)
{
  g_unsetenv("PIXWELD_DISPLAY_ROUTE");
  f->gl = data ? gl_fixture_new(*(const GlFixtureKind *)data) : NULL;
  f->cpu = pxw_device_find("cpu", NULL);
  if (!f->cpu || (data && !f->gl)) {
    g_test_skip(f->cpu ? "No EGL driver offers OpenGL 3.2" : "There is no OpenCL CPU device");
    return;
  }
  PxwGlContext context = f->gl ? gl_fixture_lend(f->gl) : (PxwGlContext){0};
  f->display = pxw_display_new(&context, count_room, f);
  open_device(f);
}

static void tear_down(Fixture *f, gconstpointer data)
{
  g_clear_pointer(&f->display, pxw_display_free);
  g_clear_pointer(&f->gl, gl_fixture_free);
}

static PxwDisplayImage *present(Fixture *f, PxwPicture *picture)
{
  g_autoptr(GError) error = NULL;
  gboolean opaque = pxw_picture_get_frame(picture)->format.opaque;
  PxwDisplayImage *image = pxw_display_present(f->display, picture, opaque, 1.5, &error);
  g_assert_no_error(error);
  g_assert_cmpfloat(image->pixel_aspect, ==, 1.5);
  return image;
}

static void assert_shows(Fixture *f, const PxwDisplayImage *image, const PxwPicture *picture)
{
  g_assert_cmpuint(gl_fixture_count_differences(f->gl, image, pxw_picture_get_frame(picture)), ==,
                   0);
}

static void test_pixels_arrive(Fixture *f, gconstpointer data)
{
  static const int sizes[][2] = {{1, 1}, {385, 289}, {64, 3}, {385, 289}};
  if (!f->display)
    return;
  g_assert_cmpstr(pxw_display_get_route_id(f->display), ==, f->gl ? "host" : "pixels");
  g_assert_false(pxw_display_wants_on_device(f->display));
  for (guint i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
    g_autoptr(PxwPicture) picture = noise_new(sizes[i / 2][0], sizes[i / 2][1], i % 2 == 1, i);
    g_autoptr(PxwDisplayImage) image = present(f, picture);
    g_assert_cmpint(image->texture != 0, ==, f->gl != NULL);
    assert_shows(f, image, picture);
  }
}

static void test_reasons(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  g_assert_cmpstr(pxw_display_get_route_name(f->display), ==, "Host copy");
  g_assert_cmpstr(pxw_display_get_route_details(f->display), ==,
                  "OpenGL sharing is not used: the device is not a GPU\n"
                  "External memory is not used: the device is not a GPU");
}

static void test_override(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  g_setenv("PIXWELD_DISPLAY_ROUTE", "pixels", TRUE);
  open_device(f);
  g_assert_cmpstr(pxw_display_get_route_id(f->display), ==, "pixels");

  g_autoptr(GError) error = NULL;
  g_setenv("PIXWELD_DISPLAY_ROUTE", "fast", TRUE);
  g_assert_null(pxw_display_open_device(f->display, f->cpu, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_USAGE);
  g_assert_nonnull(strstr(error->message, "gl-sharing, external-memory, host, pixels"));
  g_assert_cmpstr(pxw_display_get_route_id(f->display), ==, "pixels");
}

static void test_pool(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  PxwPicture *pictures[PXW_DISPLAY_MAX_IMAGES];
  PxwDisplayImage *images[PXW_DISPLAY_MAX_IMAGES];
  for (int i = 0; i < PXW_DISPLAY_MAX_IMAGES; i++) {
    pictures[i] = noise_new(33, 17, FALSE, i);
    images[i] = present(f, pictures[i]);
  }
  g_assert_false(pxw_display_has_room(f->display));
  g_assert_cmpint(f->n_rooms, ==, 0);

  guint dropped = images[2]->texture;
  pxw_display_image_unref(images[2]);
  g_assert_cmpint(f->n_rooms, ==, 1);
  images[2] = present(f, pictures[2]);
  g_assert_cmpuint(images[2]->texture, ==, dropped);

  /* Held images outlast a change of device, and the display itself. */
  open_device(f);
  g_clear_pointer(&f->display, pxw_display_free);
  for (int i = 0; i < PXW_DISPLAY_MAX_IMAGES; i++) {
    assert_shows(f, images[i], pictures[i]);
    pxw_display_image_unref(images[i]);
    pxw_picture_unref(pictures[i]);
  }
  g_assert_cmpint(f->n_rooms, ==, 1);
}

static void test_too_large_for_a_texture(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  g_autoptr(PxwPicture) picture = noise_new(limit + 1, 2, FALSE, 1);
  g_autoptr(PxwDisplayImage) image = present(f, picture);
  g_assert_cmpuint(image->texture, ==, 0);
  assert_shows(f, image, picture);
  g_autoptr(GBytes) bytes = pxw_display_image_get_bytes(image);
  g_assert_true(g_bytes_get_data(bytes, NULL) == image->pixels);
  g_assert_cmpuint(g_bytes_get_size(bytes), ==, image->stride + (gsize)image->width * 4);
}

static void test_lost_context(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  PxwGlContext context = gl_fixture_lend(f->gl);
  g_autoptr(PxwPicture) picture = noise_new(33, 17, FALSE, 1);
  g_autoptr(GError) error = NULL;
  context.clear_current(context.data);
  g_assert_null(pxw_display_present(f->display, picture, FALSE, 1, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_DEVICE);

  /* A route that is passed over may have taken the context with it; the next must not suffer. */
  open_device(f);
  g_assert_cmpstr(pxw_display_get_route_id(f->display), ==, "host");
  g_autoptr(PxwDisplayImage) image = present(f, picture);
  assert_shows(f, image, picture);
}

static int n_uploads;

/* Like a driver that copies the memory that it claims to share. */
static gboolean upload_only_once(PxwRoute *route, const PxwRoutePixels *pixels, GError **error)
{
  return n_uploads++ > 0 || pxw_route_host.upload(route, pixels, error);
}

static void test_lying_route_is_refused(Fixture *f, gconstpointer data)
{
  if (!f->display)
    return;
  PxwRouteClass liar = pxw_route_host;
  liar.upload = upload_only_once;
  g_autoptr(GError) error = NULL;
  g_assert_null(pxw_route_new(&liar, f->cpu, &error));
  g_assert_cmpstr(error->message, ==, "a test pattern did not come back as it was sent");
}

static void add(const char *path, const GlFixtureKind *kind, void (*test)(Fixture *, gconstpointer))
{
  g_test_add(path, Fixture, kind, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add("/display/pixels-arrive/gl", &egl, test_pixels_arrive);
  add("/display/pixels-arrive/gles", &egl_es, test_pixels_arrive);
  add("/display/pixels-arrive/no-gl", NULL, test_pixels_arrive);
  add("/display/reasons", &egl, test_reasons);
  add("/display/override", &egl, test_override);
  add("/display/pool/gl", &egl, test_pool);
  add("/display/pool/no-gl", NULL, test_pool);
  add("/display/too-large-for-a-texture", &egl, test_too_large_for_a_texture);
  add("/display/lost-context", &egl, test_lost_context);
  add("/display/lying-route-is-refused", &egl, test_lying_route_is_refused);
  return g_test_run();
}
