/* A single picture, or a numbered file for each frame. */
#include "media/sink-private.h"

#include <glib/gi18n-lib.h>

#include "media/path.h"
#include "media/still.h"

#define DEFAULT_QUALITY 92
#define DEFAULT_RESOLUTION (72 / 25.4)

typedef struct {
  const char *extensions[3];
  PxwStillType type;
  int depths[4];
  gboolean has_alpha, has_gray;
  int max_side;
} StillFormat;

static const StillFormat formats[] = {
    {{"png"}, PXW_STILL_PNG, {8, 16}, TRUE, TRUE, G_MAXINT},
    {{"jpg", "jpeg"}, PXW_STILL_JPEG, {8}, FALSE, TRUE, 65500},
    {{"tif", "tiff"}, PXW_STILL_TIFF, {8, 16, 32}, TRUE, TRUE, G_MAXINT},
    {{"webp"}, PXW_STILL_WEBP, {8}, TRUE, FALSE, 16383},
};

typedef struct {
  PxwSink base;
  PxwStillSettings settings;
  PxwSequence *sequence;
  const char *path; /* of a single picture, until it is written */
} StillSink;

static const StillFormat *find_format(const char *extension)
{
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (g_strv_contains(formats[i].extensions, extension))
      return &formats[i];
  return NULL;
}

gboolean pxw_still_sink_knows(const char *extension)
{
  return find_format(extension) != NULL;
}

static gboolean write_still(PxwSink *sink, const PxwSample *sample, GCancellable *cancellable,
                            GError **error)
{
  StillSink *self = (StillSink *)sink;
  const char *path = g_steal_pointer(&self->path);

  if (self->sequence) {
    g_autofree char *target = pxw_sequence_get_path(self->sequence, sample->index);
    path = pxw_sink_stage_file(sink, target, error);
  } else if (!path) {
    pxw_fail_usage(error, _("It holds one picture, but there are several frames. Pick one with "
                            "--frames 0:1, number them as in 'out.%%04d.png', or write a video."));
  }
  return path && pxw_still_save(pxw_picture_get_frame(sample->picture), path, &self->settings,
                                cancellable, error);
}

static void clear_still(PxwSink *sink)
{
  g_clear_pointer(&((StillSink *)sink)->sequence, pxw_sequence_free);
}

static void choose_format(PxwSink *sink, const StillFormat *format)
{
  int depth = pxw_sink_choose_depth(sink, format->depths, sink->options.main->depth);

  sink->format.opaque = sink->options.image.opaque || !format->has_alpha;
  if (depth == 32) {
    sink->format.layout = PXW_LAYOUT_RGBAF;
    sink->format.transfer = sink->options.raw ? PXW_TRANSFER_SDR : PXW_TRANSFER_LINEAR;
  } else {
    sink->format.layout = depth == 16 ? PXW_LAYOUT_RGBA16 : PXW_LAYOUT_RGBA8;
  }
}

/* The main input's profile, where it still describes the numbers. */
static GBytes *choose_profile(const PxwSink *sink, gboolean gray)
{
  const PxwSourceInfo *main = sink->options.main;
  GBytes *profile = main->color.profile;

  if (!profile || sink->options.raw)
    return NULL;
  if (main->format.transfer == sink->format.transfer && pxw_profile_is_gray(profile) == gray)
    return profile;
  pxw_notify(&sink->options.notifier, _("'%s' cannot keep the input's color profile."), sink->name);
  return NULL;
}

static PxwStillSettings choose_settings(const PxwSink *sink, const StillFormat *format)
{
  const PxwSinkOptions *options = &sink->options;
  const PxwSourceInfo *main = options->main;
  gboolean gray = format->has_gray && options->image.gray && main->format.gray;
  double resolution = main->resolution > 0 ? main->resolution : DEFAULT_RESOLUTION;

  return (PxwStillSettings){
      .type = format->type,
      .quality = options->quality == PXW_DEFAULT_QUALITY ? DEFAULT_QUALITY : options->quality,
      .gray = gray,
      .profile = choose_profile(sink, gray),
      .resolution_x = resolution,
      .resolution_y = resolution * main->pixel_aspect.numerator / main->pixel_aspect.denominator,
  };
}

PxwSink *pxw_still_sink_open(const PxwSinkRequest *request, GError **error)
{
  static const PxwSinkClass class = {.write = write_still, .clear = clear_still};
  g_autofree char *extension = pxw_path_get_extension(request->argument);
  const StillFormat *format = find_format(extension);
  const PxwImageInfo *image = &request->options->image;
  if (MAX(image->width, image->height) > format->max_side) {
    pxw_fail_file(error, _("This format holds up to %d pixels a side, not %dx%d. Use PNG or TIFF."),
                  format->max_side, image->width, image->height);
    return NULL;
  }

  g_autoptr(PxwSink) sink = pxw_sink_new(sizeof(StillSink), &class, request);
  StillSink *self = (StillSink *)sink;
  if (request->kind == PXW_TARGET_SEQUENCE)
    self->sequence = pxw_sequence_parse(request->argument);
  else if (!(self->path = pxw_sink_stage_file(sink, request->argument, error)))
    return NULL;
  choose_format(sink, format);
  self->settings = choose_settings(sink, format);
  pxw_sink_notify_losses(sink);
  return g_steal_pointer(&sink);
}
