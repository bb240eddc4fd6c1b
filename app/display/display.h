/* Hands the engine's pictures to a toolkit, by the fastest route that proves to work.
 *
 * A display is made, used and freed on one thread. docs/display.md describes the routes. */
#pragma once

#include "display/gl-context.h"
#include "display/image.h"
#include "engine/picture.h"
#include "runtime/device.h"

/* How many images may be held at once. */
#define PXW_DISPLAY_MAX_IMAGES 6

/* Called on the thread that drops an image when all were held. It must not call the display. */
typedef void (*PxwDisplayRoomFunc)(gpointer data);

typedef struct PxwDisplay PxwDisplay;

/* Keeps `gl` current on this thread until the display is freed. Without a usable context, images
 * come as pixels. Call it before anything loads the OpenCL drivers. `gl` and `room` may be NULL. */
PxwDisplay *pxw_display_new(const PxwGlContext *gl, PxwDisplayRoomFunc room, gpointer data);
/* The texture of an image that is still held is left to go with the GL context. */
void pxw_display_free(PxwDisplay *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDisplay, pxw_display_free)

/* Opens a device, as a route may need a say in that, and picks the first route through which a test
 * pattern comes back unchanged. PIXWELD_DISPLAY_ROUTE in the environment names the route to start
 * from. The device replaces the one before, whose images stay valid; a failure changes nothing. */
PxwDevice *pxw_display_open_device(PxwDisplay *display, const PxwDeviceInfo *info, GError **error);

/* The rest needs an open device. */

/* "gl-sharing", "external-memory", "host" or "pixels". */
const char *pxw_display_get_route_id(const PxwDisplay *display);
/* Translated: the route's name, and a line for each one passed over (NULL if none was). */
const char *pxw_display_get_route_name(const PxwDisplay *display);
const char *pxw_display_get_route_details(const PxwDisplay *display);
/* Whether pictures must be left on the device; otherwise they must be in host memory. */
gboolean pxw_display_wants_on_device(const PxwDisplay *display);

/* FALSE while PXW_DISPLAY_MAX_IMAGES are held. */
gboolean pxw_display_has_room(PxwDisplay *display);
/* Takes RGBA8 with straight alpha, and needs room. `opaque` promises that every alpha is 255.
 * The image is complete, for any context that shares with this one, on return. */
PxwDisplayImage *pxw_display_present(PxwDisplay *display, PxwPicture *picture, gboolean opaque,
                                     double pixel_aspect, GError **error);
