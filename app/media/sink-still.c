/* One picture file, which some formats fill with all frames, or a numbered file for each frame. */
#include "media/sink-private.h"

#include <glib/gi18n-lib.h>

#include "media/path.h"
#include "media/still-save.h"

#define DEFAULT_QUALITY 92
#define DEFAULT_RESOLUTION (72 / PXW_MILLIMETERS_AN_INCH)
/* The most bits of an integer that come back from a half float. */
#define HALF_PRECISION 10

typedef struct {
  const char *extensions[3];
  const PxwStillEncoder *encoder;
  int depths[4];
  int max_side; /* or 0 */
  gboolean no_alpha, no_gray;
  gboolean floats;   /* at every depth, with primaries in place of a profile */
  gboolean one_size; /* for all frames of a file */
} StillFormat;

static const StillFormat formats[] = {
    {{"png"}, &pxw_png_encoder, .depths = {8, 16}},
    {{"jpg", "jpeg"}, &pxw_jpeg_encoder, .depths = {8}, .max_side = 65500, .no_alpha = TRUE},
    {{"tif", "tiff"}, &pxw_tiff_encoder, .depths = {8, 16, 32}},
    {{"webp"},
     &pxw_webp_encoder,
     .depths = {8},
     .max_side = 16383,
     .no_gray = TRUE,
     .one_size = TRUE},
    {{"exr"}, &pxw_exr_encoder, .depths = {16, 32}, .floats = TRUE},
};

typedef struct {
  PxwSink base;
  const StillFormat *format;
  PxwSequence *sequence;
  PxwStillFile file;
  gboolean begun; /* the file has a frame */
  gboolean told_profile;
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

gboolean pxw_sink_keeps_profile(const char *text, int depth)
{
  g_autofree char *extension = pxw_path_get_extension(text);
  const StillFormat *format = find_format(extension);
  PxwTargetKind kind;

  if (!pxw_sink_classify(text, &kind, NULL))
    return FALSE;
  if (kind != PXW_TARGET_STILL && kind != PXW_TARGET_SEQUENCE)
    return kind == PXW_TARGET_NULL;
  return !format->floats && !(format->encoder == &pxw_tiff_encoder && depth == 32);
}

static gboolean has_color(const PxwFrame *frame)
{
  gsize pixel = pxw_format_row_bytes(&frame->format, 0, 1), sample = pixel / 4;

  for (int y = 0; y < frame->height; y++) {
    const guint8 *red = (const guint8 *)frame->planes[0] + frame->strides[0] * y;
    for (int x = 0; x < frame->width; x++, red += pixel)
      for (gsize i = 0; i < 2 * sample; i++)
        if (red[i] != red[i + sample])
          return TRUE;
  }
  return FALSE;
}

static gboolean stays_gray(const StillSink *self, const PxwFrame *frame)
{
  const PxwSinkOptions *options = &self->base.options;
  if (self->format->no_gray || !options->image.gray || !options->main->format.gray)
    return FALSE;
  /* The options describe the first page, and a later one may have color. */
  return options->main->still || !has_color(frame);
}

/* The main input's profile, where it still describes the numbers. */
static GBytes *choose_profile(StillSink *self)
{
  const PxwSink *sink = &self->base;
  const PxwSourceInfo *main = sink->options.main;
  GBytes *profile = main->color.profile;

  if (!profile || sink->options.raw)
    return NULL;
  if (!self->format->floats && main->format.transfer == sink->format.transfer &&
      pxw_profile_is_gray(profile) == self->file.gray)
    return profile;
  if (!self->told_profile)
    pxw_notify(&sink->options.notifier, _("'%s' cannot keep the input's color profile."),
               sink->name);
  self->told_profile = TRUE;
  return NULL;
}

static void fetch_metadata(StillSink *self, const PxwSample *sample)
{
  const PxwSinkOptions *options = &self->base.options;
  const GPtrArray *files = options->main->tagged_files;
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);

  if (files && !options->strip)
    self->file.metadata = pxw_metadata_carry_over(files->pdata[MIN(sample->index, files->len - 1)],
                                                  frame->width, frame->height);
}

static void forget_file(StillSink *self)
{
  if (self->file.state)
    self->format->encoder->free_state(g_steal_pointer(&self->file.state));
  pxw_metadata_clear(&self->file.metadata);
  self->begun = FALSE;
}

static gboolean finish_still(PxwSink *sink, gboolean to_end, GCancellable *cancellable,
                             GError **error)
{
  StillSink *self = (StillSink *)sink;
  const PxwStillEncoder *encoder = self->format->encoder;
  gboolean done =
      !self->begun || !encoder->finish || encoder->finish(&self->file, cancellable, error);
  forget_file(self);
  return done;
}

static gboolean write_still(PxwSink *sink, const PxwSample *sample, GCancellable *cancellable,
                            GError **error)
{
  StillSink *self = (StillSink *)sink;
  PxwStillFile *file = &self->file;
  if (self->begun && !self->format->encoder->finish)
    return pxw_fail_usage(
        error, _("It holds one picture, but there are several frames. Pick one with --frames 0:1, "
                 "number them as in 'out.%%04d.png', or write a .tif, a .webp or a video."));
  if (self->sequence) {
    g_autofree char *target = pxw_sequence_get_path(self->sequence, sample->index);
    if (!(file->path = pxw_sink_stage_file(sink, target, error)))
      return FALSE;
  }

  file->gray = stays_gray(self, pxw_picture_get_frame(sample->picture));
  file->profile = choose_profile(self);
  if (!self->begun)
    fetch_metadata(self, sample);
  self->begun = TRUE;
  return self->format->encoder->add(file, sample, cancellable, error) &&
         (!self->sequence || finish_still(sink, TRUE, cancellable, error));
}

static void clear_still(PxwSink *sink)
{
  forget_file((StillSink *)sink);
  g_clear_pointer(&((StillSink *)sink)->sequence, pxw_sequence_free);
}

/* Returns the depth. */
static int choose_format(PxwSink *sink, const StillFormat *format)
{
  const PxwSourceInfo *main = sink->options.main;
  int inherited = main->depth;
  if (format->floats)
    inherited = main->half || main->depth <= HALF_PRECISION ? 16 : 32;
  int depth = pxw_sink_choose_depth(sink, format->depths, inherited);

  sink->format.opaque = sink->options.image.opaque || format->no_alpha;
  if (format->floats)
    sink->format.primaries = main->format.primaries;
  if (depth == 32 || format->floats) {
    sink->format.layout = PXW_LAYOUT_RGBAF;
    sink->format.transfer = sink->options.raw ? PXW_TRANSFER_SDR : PXW_TRANSFER_LINEAR;
  } else {
    sink->format.layout = depth == 16 ? PXW_LAYOUT_RGBA16 : PXW_LAYOUT_RGBA8;
  }
  return depth;
}

/* With room to spare, as the number of frames is an estimate. */
static gboolean may_be_large(const StillSink *self)
{
  const PxwSinkOptions *options = &self->base.options;
  double bytes = (double)pxw_format_row_bytes(&self->base.format, 0, options->image.width) *
                 options->image.height;
  if (!self->sequence)
    bytes *=
        1 + (double)pxw_rate_to_index(pxw_rate_or_default(options->rate), options->main->duration);
  return bytes > G_MAXINT32;
}

static PxwStillFile describe_file(const StillSink *self, int depth)
{
  const PxwSinkOptions *options = &self->base.options;
  return (PxwStillFile){
      .name = self->base.name,
      .quality = options->quality == PXW_DEFAULT_QUALITY ? DEFAULT_QUALITY : options->quality,
      .half = depth == 16,
      .large = may_be_large(self),
      .resolution = options->main->resolution > 0 ? options->main->resolution : DEFAULT_RESOLUTION,
      .pixel_aspect = self->base.pixel_aspect,
      .rate = options->rate,
      .notifier = options->notifier,
  };
}

PxwSink *pxw_still_sink_open(const PxwSinkRequest *request, GError **error)
{
  static const PxwSinkClass any_size = {write_still, finish_still, clear_still, FALSE};
  static const PxwSinkClass one_size = {write_still, finish_still, clear_still, TRUE};
  g_autofree char *extension = pxw_path_get_extension(request->argument);
  const StillFormat *format = find_format(extension);
  const PxwImageInfo *image = &request->options->image;
  if (format->max_side > 0 && MAX(image->width, image->height) > format->max_side) {
    pxw_fail_file(error, _("This format holds up to %d pixels a side, not %dx%d. Use PNG or TIFF."),
                  format->max_side, image->width, image->height);
    return NULL;
  }

  gboolean numbered = request->kind == PXW_TARGET_SEQUENCE;
  const PxwSourceInfo *main = request->options->main;
  gboolean fixed = format->one_size && !numbered && !(main && main->still);
  g_autoptr(PxwSink) sink = pxw_sink_new(sizeof(StillSink), fixed ? &one_size : &any_size, request);
  StillSink *self = (StillSink *)sink;
  self->format = format;
  self->sequence = numbered ? pxw_sequence_parse(request->argument) : NULL;
  self->file = describe_file(self, choose_format(sink, format));
  if (!numbered && !(self->file.path = pxw_sink_stage_file(sink, request->argument, error)))
    return NULL;
  pxw_sink_notify_losses(sink);
  return g_steal_pointer(&sink);
}
