/* Everything that GStreamer supplies: video files, URIs, cameras, test patterns and pipelines. */
#include "media/source-video-private.h"

#include <glib/gi18n-lib.h>

#include "media/hardware.h"
#include "media/source-live.h"

gboolean pxw_video_source_fetch(VideoSource *self, GCancellable *cancellable, GError **error)
{
  if (self->pending)
    return TRUE;

  GError *failure = NULL;
  GstClockTime patience = pxw_live_get_patience(&self->base.info, self->index == 0);
  self->pending = pxw_pipeline_pull(self->decoder->pipeline, self->decoder->sink, patience,
                                    cancellable, &failure);
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}

/* A pipeline may join several streams, and only its running time goes on across them. */
gboolean pxw_video_source_get_time(const VideoSource *self, GstSample *sample, gint64 *time)
{
  if (!pxw_pipeline_get_time(self->decoder->pipeline, sample, time))
    return FALSE;
  if (self->origin != PXW_ORIGIN_PIPELINE)
    return TRUE;

  guint64 running = gst_segment_to_running_time(gst_sample_get_segment(sample), GST_FORMAT_TIME,
                                                GST_BUFFER_PTS(gst_sample_get_buffer(sample)));
  *time = (gint64)running;
  return GST_CLOCK_TIME_IS_VALID(running);
}

static void unmap_frame(gpointer mapped)
{
  gst_video_frame_unmap(mapped);
  g_free(mapped);
}

/* Hardware decoders lose tags, such as the full range of a phone's video, so those that software
 * found stand in for theirs. */
static GstCaps *get_caps(VideoSource *self, GstSample *sample)
{
  static const char *const tags[] = {"colorimetry", "chroma-site"};
  GstCaps *caps = gst_sample_get_caps(sample);
  if (!caps || !self->software_caps || !pxw_decoder_uses_hardware(self->decoder))
    return caps ? gst_caps_ref(caps) : NULL;

  caps = gst_caps_copy(caps);
  for (guint i = 0; i < G_N_ELEMENTS(tags); i++) {
    const GValue *value =
        gst_structure_get_value(gst_caps_get_structure(self->software_caps, 0), tags[i]);
    if (value)
      gst_caps_set_value(caps, tags[i], value);
    else
      gst_structure_remove_field(gst_caps_get_structure(caps, 0), tags[i]);
  }
  return caps;
}

/* The picture borrows the decoder's buffer. */
static PxwPicture *map_picture(VideoSource *self, GstSample *sample, GError **error)
{
  g_autoptr(GstCaps) caps = get_caps(self, sample);
  GstVideoInfo info;
  g_autofree GstVideoFrame *mapped = g_new(GstVideoFrame, 1);
  if (!caps || !gst_video_info_from_caps(&info, caps) ||
      !gst_video_frame_map(mapped, &info, gst_sample_get_buffer(sample), GST_MAP_READ)) {
    pxw_fail_file(error, _("A frame does not have the size and format that the stream declares."));
    return NULL;
  }

  GstVideoColorimetry colors = pxw_decoder_get_colorimetry(self->decoder, caps);
  PxwFrame frame = {
      .format = pxw_video_get_format(caps, &info, &colors),
      .width = info.width,
      .height = info.height,
  };
  int orientation = pxw_decoder_get_orientation(self->decoder);
  frame.format.orientation = orientation ? orientation : self->mp4.orientation;
  frame.format.scan = pxw_video_get_scan(mapped);
  frame.format.raw = self->base.options.raw;
  for (int i = 0; i < pxw_format_count_planes(&frame.format); i++) {
    guint plane = GST_VIDEO_INFO_COMP_PLANE(&info, i); /* YV12 has Cr before Cb */
    frame.planes[i] = GST_VIDEO_FRAME_PLANE_DATA(mapped, plane);
    frame.strides[i] = (size_t)GST_VIDEO_FRAME_PLANE_STRIDE(mapped, plane);
  }
  return pxw_picture_wrap(&frame, unmap_frame, g_steal_pointer(&mapped));
}

/* Frames that lack a time, or whose time runs backward, follow the one before. */
static PxwSample *stamp(VideoSource *self, GstSample *sample, PxwPicture *picture)
{
  gint64 time = 0;
  gboolean known = pxw_video_source_get_time(self, sample, &time);
  if (known && self->index == 0 && !self->sought)
    self->first_time = time;
  time -= self->first_time;
  if (!known || time <= self->last_time)
    time = self->last_time < 0 ? 0 : self->last_time + self->last_duration;

  PxwRatio rate = pxw_rate_or_default(self->base.info.rate);
  gint64 period = pxw_rate_to_time(rate, 1);
  GstClockTime duration = GST_BUFFER_DURATION(gst_sample_get_buffer(sample));
  self->last_time = time;
  self->last_duration =
      GST_CLOCK_TIME_IS_VALID(duration) && duration > 0 ? (gint64)duration : period;
  if (self->sought)
    self->index = pxw_rate_to_index(rate, time + period / 2);
  return pxw_sample_new(picture, self->index++, time, self->last_duration);
}

static gboolean is_video_ready(PxwSource *source)
{
  VideoSource *self = (VideoSource *)source;
  GstSample *newer = gst_app_sink_try_pull_sample(self->decoder->sink, 0);
  if (newer) {
    g_clear_pointer(&self->pending, gst_sample_unref);
    self->pending = newer;
  }
  return self->pending || gst_app_sink_is_eos(self->decoder->sink) ||
         !pxw_pipeline_check(self->decoder->pipeline, 0, NULL);
}

static void report_damage(VideoSource *self)
{
  if (!self->decoder->pipeline->damaged || self->told_damaged)
    return;
  self->told_damaged = TRUE;
  pxw_notify(&self->base.options.notifier, _("'%s' has damaged frames, which are left out."),
             self->base.name);
}

static PxwSample *read_video(PxwSource *source, GCancellable *cancellable, GError **error)
{
  VideoSource *self = (VideoSource *)source;
  if (source->info.live)
    is_video_ready(source); /* replaces a frame that has gone stale */
  if (!pxw_video_source_fetch(self, cancellable, error)) {
    if (pxw_decoder_uses_hardware(self->decoder) && !g_cancellable_is_cancelled(cancellable))
      g_prefix_error(error, _("With '%s', which PIXWELD_HARDWARE_CODECS=0 turns off: "),
                     pxw_decoder_get_name(self->decoder));
    return NULL;
  }
  report_damage(self);

  g_autoptr(GstSample) sample = g_steal_pointer(&self->pending);
  if (!sample && self->origin == PXW_ORIGIN_CAMERA)
    pxw_fail_file(error, _("The camera sends no more frames. Check that it is connected."));
  PxwPicture *picture = sample ? map_picture(self, sample, error) : NULL;
  return picture ? stamp(self, sample, picture) : NULL;
}

static gboolean start(VideoSource *self, GCancellable *cancellable, GError **error)
{
  self->index = 0;
  self->sought = FALSE;
  self->last_time = -1;
  if (!pxw_pipeline_play(self->decoder->pipeline, &self->base.info.live, error))
    return FALSE;
  if (self->base.info.live)
    g_object_set(self->decoder->sink, "drop", TRUE, "max-buffers", 1, NULL);
  return pxw_video_source_fetch(self, cancellable, error) &&
         (self->pending || pxw_fail_file(error, _("It holds no frames. It may be truncated.")));
}

static gboolean restart(VideoSource *self, gboolean hardware, GCancellable *cancellable,
                        GError **error)
{
  g_clear_pointer(&self->pending, gst_sample_unref);
  pxw_decoder_allow_hardware(self->decoder, hardware);
  return start(self, cancellable, error);
}

/* Hardware often turns down a size or a profile only when it meets the first frame. */
static gboolean restart_on_hardware(VideoSource *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(GError) failure = NULL;
  if (restart(self, TRUE, cancellable, &failure))
    return TRUE;
  g_debug("No hardware decoding: %s", failure->message);
  return pxw_check_canceled(cancellable, error) && restart(self, FALSE, cancellable, error);
}

/* Software decodes the first frame in any case; see get_caps(). A pipeline of the user's may not
 * bear a second start, and can name the decoder that it wants. */
static gboolean start_first(VideoSource *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(GError) failure = NULL;
  gboolean started = start(self, cancellable, &failure);
  if (self->origin != PXW_ORIGIN_PIPELINE && pxw_hardware_is_wanted() &&
      pxw_decoder_has_found_hardware(self->decoder)) {
    self->software_caps = started ? gst_caps_ref(gst_sample_get_caps(self->pending)) : NULL;
    return restart_on_hardware(self, cancellable, error);
  }
  if (!started)
    g_propagate_error(error, g_steal_pointer(&failure));
  return started;
}

gboolean pxw_video_source_rewind(VideoSource *self, GCancellable *cancellable, GError **error)
{
  return pxw_decoder_uses_hardware(self->decoder) ? restart_on_hardware(self, cancellable, error)
                                                  : restart(self, FALSE, cancellable, error);
}

static void clear_video(PxwSource *source)
{
  VideoSource *self = (VideoSource *)source;
  g_clear_pointer(&self->pending, gst_sample_unref);
  gst_clear_caps(&self->software_caps);
  g_clear_pointer(&self->frames, pxw_frame_index_free);
  g_clear_pointer(&self->decoder, pxw_decoder_free);
  g_free(self->path);
}

static void describe_timing(VideoSource *self)
{
  PxwSourceInfo *info = &self->base.info;
  GstElement *pipeline = self->decoder->pipeline->element;
  g_autoptr(GstQuery) seeking = gst_query_new_seeking(GST_FORMAT_TIME);
  gint64 end = 0;

  pxw_video_source_get_time(self, self->pending, &self->first_time);
  pxw_get_stream_time(self->pending, &self->seek_origin);
  info->sound.origin = pxw_decoder_get_sound_origin(self->decoder, self->pending);
  if (self->path)
    self->frames = pxw_frame_index_new(self->path, self->first_time);
  info->endless = self->origin == PXW_ORIGIN_CAMERA || self->origin == PXW_ORIGIN_TEST;
  if (info->live)
    return;
  if (gst_element_query_duration(pipeline, GST_FORMAT_TIME, &end))
    info->duration = MAX(end - self->seek_origin, 0);
  if (self->origin == PXW_ORIGIN_URI && gst_element_query(pipeline, seeking))
    gst_query_parse_seeking(seeking, NULL, &info->seekable, NULL, NULL);
  else
    info->seekable = self->origin == PXW_ORIGIN_FILE || self->origin == PXW_ORIGIN_TEST;
}

static gboolean describe(VideoSource *self, GError **error)
{
  g_autoptr(PxwPicture) picture = map_picture(self, self->pending, error);
  if (!picture)
    return FALSE;

  PxwSourceInfo *info = &self->base.info;
  g_autoptr(GstCaps) caps = get_caps(self, self->pending);
  GstVideoColorimetry colors = pxw_decoder_get_colorimetry(self->decoder, caps);
  GstVideoInfo video;
  gst_video_info_from_caps(&video, caps);

  pxw_source_describe(&self->base, pxw_picture_get_frame(picture),
                      self->mp4.pixel_aspect.numerator > 0 ? self->mp4.pixel_aspect
                                                           : (PxwRatio){video.par_n, video.par_d});
  info->rate = (PxwRatio){video.fps_n, video.fps_d};
  if (colors.primaries != GST_VIDEO_COLOR_PRIMARIES_UNKNOWN)
    info->color.primaries = (int)gst_video_color_primaries_to_iso(colors.primaries);
  if (colors.transfer != GST_VIDEO_TRANSFER_UNKNOWN)
    info->color.curve = (int)gst_video_transfer_function_to_iso(colors.transfer);
  info->color.mastering = self->mp4.mastering;
  info->color.light_level = self->mp4.light_level;
  pxw_video_read_hdr_tags(caps, &info->color);
  info->decoder = pxw_decoder_get_name(self->decoder);
  describe_timing(self);
  info->sound.n_tracks = pxw_decoder_count_sound_tracks(self->decoder);
  info->sound.path = self->path;
  if (pxw_decoder_has_alpha_stream(self->decoder) && !GST_VIDEO_INFO_HAS_ALPHA(&video))
    pxw_notify(&self->base.options.notifier,
               _("'%s' is read without its alpha. Install the package gstreamer1.0-plugins-bad."),
               self->base.name);
  return TRUE;
}

PxwSource *pxw_video_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                 GError **error)
{
  static const PxwSourceClass class = {
      .read = read_video,
      .seek = pxw_video_source_seek,
      .seek_frame = pxw_video_source_seek_frame,
      .is_ready = is_video_ready,
      .clear = clear_video,
  };
  g_autoptr(PxwSource) source =
      pxw_source_new(sizeof(VideoSource), &class, request->name, request->options);
  VideoSource *self = (VideoSource *)source;

  self->origin = request->origin;
  self->path = request->origin == PXW_ORIGIN_FILE ? g_strdup(request->argument) : NULL;
  if (self->path)
    self->mp4 = pxw_mp4_read_tags(self->path);
  self->decoder = pxw_decoder_new(request, error);
  if (!self->decoder || !start_first(self, cancellable, error) || !describe(self, error))
    return NULL;
  return g_steal_pointer(&source);
}
