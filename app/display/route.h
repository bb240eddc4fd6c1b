/* One way to get pixels from an OpenCL device into an OpenGL texture.
 *
 * All calls need the GL context to be current. The errors of `open` and pxw_route_new() are
 * phrases that follow the route's name. */
#pragma once

#include "runtime/device.h"

/* RGBA8 with straight alpha. */
typedef struct {
  int width, height;
  gsize stride;
  gboolean opaque;
  const guint8 *pixels; /* for a route that is not `on_device` */
  cl_mem mem;           /* for one that is */
} PxwRoutePixels;

typedef struct PxwRoute PxwRoute;

typedef struct {
  const char *id;
  const char *name; /* not yet translated */
  gboolean on_device;
  gsize size; /* of its struct, which starts with a PxwRoute */
  /* Fills in the zeroed struct and opens `device`. `close` follows even if it fails. */
  gboolean (*open)(PxwRoute *route, const PxwDeviceInfo *info, GError **error);
  /* Premultiplies the pixels into the bound texture. The caller waits for GL to finish. NULL for
   * a route that makes no textures. */
  gboolean (*upload)(PxwRoute *route, const PxwRoutePixels *pixels, GError **error);
  void (*close)(PxwRoute *route); /* may be NULL */
} PxwRouteClass;

struct PxwRoute {
  const PxwRouteClass *class;
  PxwDevice *device;
};

extern const PxwRouteClass pxw_route_gl_sharing;
extern const PxwRouteClass pxw_route_external_memory;
extern const PxwRouteClass pxw_route_host;
extern const PxwRouteClass pxw_route_pixels; /* needs no GL context */

/* Opens a route and tests it: drivers accept calls that they do not carry out, and carry out some
 * that they do not list. */
PxwRoute *pxw_route_new(const PxwRouteClass *class, const PxwDeviceInfo *info, GError **error);
void pxw_route_free(PxwRoute *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwRoute, pxw_route_free)

/* Has `upload` fill the bound texture, and waits for it. */
gboolean pxw_route_upload(PxwRoute *route, const PxwRoutePixels *pixels, GError **error);

/* Sets `error` to a translated reason why a route is of no use, and returns FALSE. */
gboolean pxw_route_refuse(GError **error, const char *reason);
