#include "media/screening.h"

#include <glib/gi18n-lib.h>

#include "graph/bounds.h"
#include "media/packets.h"

/* A pool of buffers that never starts. */
G_DECLARE_FINAL_TYPE(PxwDryPool, pxw_dry_pool, PXW, DRY_POOL, GstBufferPool)
struct _PxwDryPool {
  GstBufferPool parent;
};
G_DEFINE_FINAL_TYPE(PxwDryPool, pxw_dry_pool, GST_TYPE_BUFFER_POOL)

static gboolean fail_to_start(GstBufferPool *pool)
{
  return FALSE;
}

static void pxw_dry_pool_class_init(PxwDryPoolClass *class)
{
  GST_BUFFER_POOL_CLASS(class)->start = fail_to_start;
}

static void pxw_dry_pool_init(PxwDryPool *self)
{
}

static gboolean refuse(GstElement *element, const char *message)
{
  pxw_pipeline_post_refusal(element, message);
  return FALSE;
}

static gboolean refuse_playlist(GstElement *element)
{
  return refuse(element, _("It is a playlist, and the addresses in a file are not followed. Name "
                           "the stream's own address instead."));
}

gboolean pxw_screen_addresses(GstElement *element, const GstCaps *caps)
{
  if (pxw_caps_have_type(caps, "application/sdp"))
    return refuse(element, _("It is an SDP file, and the addresses in a file are not followed. To "
                             "receive its stream, name the source "
                             "'gst:filesrc location=FILE ! sdpdemux ! decodebin'."));
  if (pxw_caps_have_type(caps, "application/x-hls") ||
      pxw_caps_have_type(caps, "application/dash+xml"))
    return refuse_playlist(element);
  return TRUE;
}

gboolean pxw_screen_factory(GstElement *element, GstElementFactory *factory)
{
  return !pxw_factory_follows_addresses(factory) || refuse_playlist(element);
}

gboolean pxw_screen_size(GstElement *element, const GstCaps *caps)
{
  if (gst_caps_get_size(caps) == 0)
    return TRUE;
  const GstStructure *stream = gst_caps_get_structure(caps, 0);
  int width = 0, height = 0;
  gst_structure_get_int(stream, "width", &width);
  gst_structure_get_int(stream, "height", &height);

  g_autoptr(GError) excess = NULL;
  return pxw_check_picture_size(width, height, PXW_ERROR_FILE, &excess) ||
         refuse(element, excess->message);
}

static gboolean screen_event(GstElement *element, GstEvent *event)
{
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS)
    return TRUE;
  GstCaps *caps;
  gst_event_parse_caps(event, &caps);
  return pxw_screen_size(element, caps);
}

static GstPadProbeReturn screen_input(GstPad *pad, GstPadProbeInfo *info, gpointer element)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT(info);
  if (screen_event(element, event))
    return GST_PAD_PROBE_OK;
  gst_event_unref(event);
  GST_PAD_PROBE_INFO_FLOW_RETURN(info) = GST_FLOW_NOT_NEGOTIATED;
  return GST_PAD_PROBE_HANDLED;
}

void pxw_screen_input_sizes(GstElement *element)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
  if (pad)
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, screen_input, element, NULL);
}

/* A decoder whose caps fail takes memory of its own, and stops only once it has filled a frame. So
 * the caps are dropped in silence, and it is then given a pool that yields nothing. */
static GstPadProbeReturn screen_output(GstPad *pad, GstPadProbeInfo *info, gpointer decoder)
{
  return screen_event(decoder, GST_PAD_PROBE_INFO_EVENT(info)) ? GST_PAD_PROBE_OK
                                                               : GST_PAD_PROBE_DROP;
}

static GstPadProbeReturn screen_allocation(GstPad *pad, GstPadProbeInfo *info, gpointer decoder)
{
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY(info);
  GstCaps *caps = NULL;
  if (GST_QUERY_TYPE(query) == GST_QUERY_ALLOCATION)
    gst_query_parse_allocation(query, &caps, NULL);
  if (!caps || pxw_screen_size(decoder, caps))
    return GST_PAD_PROBE_OK;

  g_autoptr(GstBufferPool) pool = gst_object_ref_sink(g_object_new(pxw_dry_pool_get_type(), NULL));
  gst_query_add_allocation_pool(query, pool, 0, 0, 0);
  return GST_PAD_PROBE_HANDLED;
}

void pxw_screen_decoded_sizes(GstElement *decoder)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(decoder, "src");
  if (!pad)
    return;
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, screen_output, decoder, NULL);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
                    screen_allocation, decoder, NULL);
}
