/* Turns away streams that must not be read, by their caps and before anything decodes them. A
 * refusal fails the pipeline that the element is in. Safe on any thread. */
#pragma once

#include <gst/gst.h>

/* FALSE for a playlist or a session description, which names what else to fetch. */
gboolean pxw_screen_addresses(GstElement *element, const GstCaps *caps);
/* The same for a kind that is known only by the element that offers to take it. */
gboolean pxw_screen_factory(GstElement *element, GstElementFactory *factory);

/* FALSE for a picture beyond the limits. */
gboolean pxw_screen_size(GstElement *element, const GstCaps *caps);
/* These do that for all that an element is given, and for all that a decoder is about to make. */
void pxw_screen_input_sizes(GstElement *element);
void pxw_screen_decoded_sizes(GstElement *decoder);
