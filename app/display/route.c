#include "display/route.h"

#include <glib/gi18n-lib.h>

#include "display/gl.h"
#include "graph/error.h"

/* Odd and padded, so that a wrong stride or a flip shows. */
#define TEST_WIDTH 37
#define TEST_HEIGHT 19
#define TEST_STRIDE 192
/* A driver that copies memory once, in place of sharing it, fails the second. */
#define TEST_ROUNDS 2

gboolean pxw_route_refuse(GError **error, const char *reason)
{
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE, reason);
  return FALSE;
}

gboolean pxw_route_upload(PxwRoute *route, const PxwRoutePixels *pixels, GError **error)
{
  gboolean sent = route->class->upload(route, pixels, error);
  return pxw_gl_finish(sent ? error : NULL) && sent;
}

static gboolean send_pattern(PxwRoute *route, guint8 *pattern, GError **error)
{
  PxwRoutePixels pixels = {.width = TEST_WIDTH, .height = TEST_HEIGHT, .stride = TEST_STRIDE};
  if (!route->class->on_device) {
    pixels.pixels = pattern;
    return pxw_route_upload(route, &pixels, error);
  }
  cl_int status = CL_SUCCESS;
  pixels.mem = clCreateBuffer(pxw_device_get_context(route->device), CL_MEM_COPY_HOST_PTR,
                              (gsize)TEST_STRIDE * TEST_HEIGHT, pattern, &status);
  if (!pxw_cl_check(status, "clCreateBuffer", error))
    return FALSE;
  gboolean sent = pxw_route_upload(route, &pixels, error);
  clReleaseMemObject(pixels.mem);
  return sent;
}

static gboolean shows_pattern(const PxwTexture *texture, const guint8 *pattern)
{
  g_autofree guint8 *seen = pxw_texture_read(texture);
  const guint8 *got = seen;
  for (gsize y = 0; y < TEST_HEIGHT; y++) {
    for (gsize x = 0; x < TEST_WIDTH; x++, got += 4) {
      const guint8 *sent = pattern + y * TEST_STRIDE + x * 4;
      for (int c = 0; c < 4; c++)
        if (got[c] != (c == 3 ? sent[3] : (sent[c] * sent[3] + 127) / 255))
          return FALSE;
    }
  }
  return TRUE;
}

static gboolean test_once(PxwRoute *route, const PxwTexture *texture, GRand *random, GError **error)
{
  gsize size = (gsize)TEST_STRIDE * TEST_HEIGHT;
  g_autofree guint8 *pattern = g_malloc(size);
  for (gsize i = 0; i < size; i++)
    pattern[i] = (guint8)g_rand_int(random);
  if (!send_pattern(route, pattern, error))
    return FALSE;
  gboolean same = shows_pattern(texture, pattern);
  if (!pxw_gl_finish(error))
    return FALSE;
  return same || pxw_route_refuse(error, _("a test pattern did not come back as it was sent"));
}

static gboolean test(PxwRoute *route, GError **error)
{
  g_autoptr(GRand) random = g_rand_new(); /* unlike whatever an earlier test left in memory */
  PxwTexture texture = {0};
  pxw_texture_prepare(&texture, TEST_WIDTH, TEST_HEIGHT);
  gboolean passed = TRUE;
  for (int round = 0; passed && round < TEST_ROUNDS; round++)
    passed = test_once(route, &texture, random, error);
  pxw_texture_clear(&texture);
  return passed;
}

PxwRoute *pxw_route_new(const PxwRouteClass *class, const PxwDeviceInfo *info, GError **error)
{
  g_autoptr(PxwRoute) route = g_malloc0(class->size);
  route->class = class;
  if (!class->open(route, info, error) || (class->upload && !test(route, error)))
    return NULL;
  return g_steal_pointer(&route);
}

void pxw_route_free(PxwRoute *route)
{
  if (route->class->close)
    route->class->close(route);
  g_clear_pointer(&route->device, pxw_device_unref);
  g_free(route);
}
