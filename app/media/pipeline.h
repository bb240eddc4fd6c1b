/* A GStreamer pipeline that is driven without a main loop, with its failures as GErrors. */
#pragma once

#include <gio/gio.h>
#include <gst/app/app.h>

/* How long a wait may go without looking for errors and cancellation. */
#define PXW_POLL_INTERVAL (50 * GST_MSECOND)

/* The results of decodebin's "autoplug-select", which no header of GStreamer declares. */
enum {
  PXW_AUTOPLUG_TRY,
  PXW_AUTOPLUG_EXPOSE,
  PXW_AUTOPLUG_SKIP,
};

typedef struct {
  GstElement *element;
  gboolean ended;   /* every sink has had its end of stream */
  gboolean damaged; /* a decoder has warned of data that it could not use */
  int matroska;     /* atomic: it has such a demuxer */
  GError *failure;
  char *missing;    /* advice on the last decoder that was not found */
  gboolean foreign; /* a stream that nothing reads is neither video nor sound */
} PxwPipeline;

/* Starts GStreamer, once. */
gboolean pxw_gstreamer_start(GError **error);

PxwPipeline *pxw_pipeline_new(GError **error);
void pxw_pipeline_free(PxwPipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPipeline, pxw_pipeline_free)

/* Adds an element, which the pipeline owns. If it is missing, the error names its package. */
GstElement *pxw_pipeline_add(PxwPipeline *pipeline, const char *factory, GError **error);
/* The same, linked after `previous`. Does nothing if that is NULL, so that calls can be chained and
 * checked once. */
GstElement *pxw_pipeline_append(PxwPipeline *pipeline, GstElement *previous, const char *factory,
                                GError **error);
/* Appends a filter for `caps`. */
GstElement *pxw_pipeline_append_caps(PxwPipeline *pipeline, GstElement *previous, GstCaps *caps,
                                     GError **error);
/* Adds the elements of a description that the user wrote, and returns an element whose free pad
 * continues it: after its end for GST_PAD_SRC, before its start for GST_PAD_SINK. */
GstElement *pxw_pipeline_add_description(PxwPipeline *pipeline, const char *description,
                                         GstPadDirection direction, GError **error);

/* `live` may be NULL. */
gboolean pxw_pipeline_play(PxwPipeline *pipeline, gboolean *live, GError **error);
/* Stops, and forgets what has happened. */
void pxw_pipeline_reset(PxwPipeline *pipeline);
/* Takes in the elements' messages, waiting up to `timeout` for the first. FALSE once it failed. */
gboolean pxw_pipeline_check(PxwPipeline *pipeline, GstClockTime timeout, GError **error);
/* Lets `element` fail the pipeline from any thread, for lack of the stream that was wanted. */
void pxw_pipeline_post_no_stream(GstElement *element, const char *message);
/* The same where no further decoder would help, so that none is advised. */
void pxw_pipeline_post_refusal(GstElement *element, const char *message);

/* The sink's next sample; at the end, NULL with `error` unset. Fails after `patience` without one,
 * which may be GST_CLOCK_TIME_NONE. */
GstSample *pxw_pipeline_pull(PxwPipeline *pipeline, GstAppSink *sink, GstClockTime patience,
                             GCancellable *cancellable, GError **error);

/* A sample's time as seeks and durations count it, which can be below 0. FALSE if it has no
 * timestamp. */
gboolean pxw_get_stream_time(GstSample *sample, gint64 *time);
/* The same on a clock that all streams of a file share, and that seeks leave alone. */
gboolean pxw_pipeline_get_time(PxwPipeline *pipeline, GstSample *sample, gint64 *time);
/* Whether the media type of `caps`, or of what `pad` gives, starts with `prefix`. */
gboolean pxw_caps_have_type(const GstCaps *caps, const char *prefix);
gboolean pxw_pad_has_type(GstPad *pad, const char *prefix);
/* Links `pad` to the element's sink pad, unless that is taken. */
void pxw_pad_link_if_free(GstPad *pad, GstElement *element);
gboolean pxw_element_is_fed(GstElement *element);
