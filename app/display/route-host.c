/* The routes through host memory, which work with every device. */
#include <glib/gi18n-lib.h>

#include "display/gl.h"
#include "display/route.h"

typedef struct {
  PxwRoute route;
  guint8 *scratch; /* for premultiplied pixels */
  gsize capacity;
} HostRoute;

static gboolean open_host(PxwRoute *route, const PxwDeviceInfo *info, GError **error)
{
  route->device = pxw_device_open(info, NULL, error);
  return route->device != NULL;
}

static void premultiply_row(const guint8 *restrict from, guint8 *restrict to, gsize bytes)
{
  for (gsize i = 0; i < bytes; i += 4) {
    guint8 alpha = from[i + 3];
    to[i] = pxw_premultiply(from[i], alpha);
    to[i + 1] = pxw_premultiply(from[i + 1], alpha);
    to[i + 2] = pxw_premultiply(from[i + 2], alpha);
    to[i + 3] = alpha;
  }
}

static gboolean upload_host(PxwRoute *route, const PxwRoutePixels *pixels, GError **error)
{
  HostRoute *self = (HostRoute *)route;
  if (pixels->opaque) {
    pxw_texture_fill(pixels->width, pixels->height, pixels->pixels, pixels->stride);
    return TRUE;
  }
  gsize row = (gsize)pixels->width * 4, height = pixels->height;
  if (self->capacity < row * height) {
    self->capacity = row * height;
    self->scratch = g_realloc(self->scratch, self->capacity);
  }
  for (gsize y = 0; y < height; y++)
    premultiply_row(pixels->pixels + y * pixels->stride, self->scratch + y * row, row);
  pxw_texture_fill(pixels->width, pixels->height, self->scratch, row);
  return TRUE;
}

static void close_host(PxwRoute *route)
{
  g_free(((HostRoute *)route)->scratch);
}

const PxwRouteClass pxw_route_host = {
    .id = "host",
    /* Translators: a way for pictures to reach the screen: through the computer's main memory. */
    .name = N_("Host copy"),
    .size = sizeof(HostRoute),
    .open = open_host,
    .upload = upload_host,
    .close = close_host,
};

const PxwRouteClass pxw_route_pixels = {
    .id = "pixels",
    .name = N_("Host copy without OpenGL"),
    .size = sizeof(PxwRoute),
    .open = open_host,
};
