#include "media/sink-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "media/path.h"
#include "media/staged-file.h"
#include "media/video-file.h"
#include "media/yuv.h"

#define PIPELINE_PREFIX "gst:"

/* Libraries name the path that they were given, which means nothing to the user. */
static gboolean explain_error(const PxwSink *sink, GError **error)
{
  if (error && *error && sink->files->len > 0) {
    GString *message = g_string_new((*error)->message);
    g_string_replace(message, pxw_staged_file_get_path(sink->files->pdata[sink->files->len - 1]),
                     sink->name, 0);
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
  }
  return pxw_blame_target(error, sink->name);
}

gboolean pxw_sink_classify(const char *text, PxwTargetKind *kind, GError **error)
{
  g_autofree char *extension = pxw_path_get_extension(text);
  g_autoptr(PxwSequence) sequence = pxw_sequence_parse(text);

  if (g_str_equal(text, "null")) {
    *kind = PXW_TARGET_NULL;
  } else if (g_str_equal(text, "-")) {
    *kind = PXW_TARGET_STDOUT;
  } else if (g_str_has_prefix(text, PIPELINE_PREFIX)) {
    *kind = PXW_TARGET_PIPELINE;
  } else if (pxw_source_classify(text) == PXW_ORIGIN_CAMERA) {
    *kind = PXW_TARGET_CAMERA;
  } else if (pxw_still_sink_knows(extension)) {
    *kind = sequence ? PXW_TARGET_SEQUENCE : PXW_TARGET_STILL;
  } else if (g_str_equal(extension, "y4m")) {
    *kind = PXW_TARGET_Y4M;
  } else if (pxw_video_sink_knows(extension)) {
    *kind = PXW_TARGET_VIDEO;
  } else {
    g_autofree char *name = g_filename_display_name(text);
    pxw_fail_usage(error,
                   _("The name gives no known format. End it in .png, .jpg, .tif, .webp, .exr, "
                     ".mp4, .mov, .mkv, .webm or .y4m."));
    return pxw_blame_target(error, name);
  }
  return TRUE;
}

gboolean pxw_sink_check_codec_name(const char *name, GError **error)
{
  return !name || pxw_codec_find(name, error);
}

gboolean pxw_target_is_file(PxwTargetKind kind)
{
  return kind == PXW_TARGET_STILL || kind == PXW_TARGET_SEQUENCE || kind == PXW_TARGET_Y4M ||
         kind == PXW_TARGET_VIDEO;
}

char *pxw_sink_name_file(const char *path)
{
  g_autofree char *extension = pxw_path_get_extension(path);
  g_autofree char *text = pxw_path_shield(path);
  return pxw_still_sink_knows(extension) ? pxw_sequence_escape(text) : g_steal_pointer(&text);
}

char *pxw_sink_resolve(const char *folder, const char *text, PxwTargetKind kind)
{
  g_autofree char *path = pxw_path_resolve(folder, text);
  return kind == PXW_TARGET_STILL ? pxw_sequence_unescape(path) : g_steal_pointer(&path);
}

gpointer pxw_sink_new(gsize size, const PxwSinkClass *class, const PxwSinkRequest *request)
{
  static const PxwSourceInfo no_input = {.format.opaque = true, .pixel_aspect = {1, 1}, .depth = 8};
  PxwSink *sink = g_malloc0(size);

  sink->class = class;
  sink->name = g_strdup(request->name);
  sink->options = *request->options;
  sink->options.folder = NULL;
  sink->options.live &= request->kind != PXW_TARGET_STILL;
  if (!sink->options.main)
    sink->options.main = &no_input;
  PxwRatio aspect = sink->options.main->pixel_aspect;
  sink->pixel_aspect =
      sink->options.image.turned ? (PxwRatio){aspect.denominator, aspect.numerator} : aspect;
  sink->files = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_staged_file_free);
  return sink;
}

/* The writers of these formats go back to fill in offsets, and do not notice if they cannot. */
static gboolean check_seekable(const char *target, GError **error)
{
  static const char *const seeking[] = {"exr", "tif", "tiff", NULL};
  g_autofree char *extension = pxw_path_get_extension(target);
  GStatBuf status;
  return !g_strv_contains(seeking, extension) || g_stat(target, &status) != 0 ||
         !S_ISFIFO(status.st_mode) ||
         pxw_fail_usage(error, _("This format cannot go through a pipe. Write a file, or PNG."));
}

const char *pxw_sink_stage_file(PxwSink *sink, const char *target, GError **error)
{
  if (!check_seekable(target, error))
    return NULL;
  PxwStagedFile *file =
      pxw_staged_file_new(target, sink->options.inputs, sink->options.cancellable, error);
  if (!file)
    return NULL;
  g_ptr_array_add(sink->files, file);
  return pxw_staged_file_get_path(file);
}

int pxw_sink_choose_depth(const PxwSink *sink, const int *depths, int inherited)
{
  int wanted = sink->options.depth > 0 ? sink->options.depth : inherited;
  while (depths[0] < wanted && depths[1] != 0)
    depths++;
  if (sink->options.depth > depths[0])
    pxw_notify(&sink->options.notifier, _("'%s' cannot hold %d bits a channel, and gets %d."),
               sink->name, wanted, depths[0]);
  return depths[0];
}

void pxw_sink_choose_colors(PxwSink *sink)
{
  const PxwSinkOptions *options = &sink->options;
  const PxwFormat *main = &options->main->format;
  PxwFormat *format = &sink->format;
  gboolean loses_hdr =
      pxw_format_is_hdr(main) && format->depth == 8 && (main->depth > 8 || options->depth == 8);

  format->matrix = pxw_matrix_for_size(options->image.width, options->image.height);
  if (loses_hdr || !pxw_format_is_yuv(main))
    return;
  format->matrix = main->matrix;
  format->primaries = main->primaries;
  format->raw = main->raw;
  if (main->raw || !options->raw)
    format->transfer = main->transfer;
}

void pxw_sink_choose_yuv(PxwSink *sink, const int *depths)
{
  const PxwFormat *main = &sink->options.main->format;

  pxw_format_from_name("i420", &sink->format);
  sink->format.depth =
      pxw_sink_choose_depth(sink, depths, pxw_format_is_yuv(main) ? main->depth : 8);
  pxw_sink_choose_colors(sink);
}

void pxw_sink_notify_losses(const PxwSink *sink)
{
  const PxwSinkOptions *options = &sink->options;

  if (sink->format.opaque && !options->image.opaque && !options->main->format.opaque)
    pxw_notify(&options->notifier, _("'%s' holds no transparency, so the picture goes over black."),
               sink->name);
  if (pxw_format_is_hdr(&options->main->format) && sink->format.transfer == PXW_TRANSFER_SDR &&
      !options->raw && !options->main->format.raw)
    pxw_notify(&options->notifier, _("'%s' holds no HDR, so the picture is tone-mapped."),
               sink->name);
  if (options->image.scan != sink->scan)
    pxw_notify(&options->notifier,
               _("'%s' cannot be marked as interlaced, so motion shows as combing. A deinterlace "
                 "node removes that."),
               sink->name);
}

/* Takes the kind of frame that the main input gives, as a real target would. */
static PxwSink *open_null(const PxwSinkRequest *request)
{
  static const PxwSinkClass class = {0};
  PxwSink *sink = pxw_sink_new(sizeof *sink, &class, request);

  if (pxw_format_is_yuv(&sink->options.main->format))
    pxw_sink_choose_yuv(sink, (const int[]){8, 10, 16, 0});
  else
    sink->format.opaque = sink->options.image.opaque;
  return sink;
}

static PxwSink *open_kind(const PxwSinkRequest *request, GError **error)
{
  switch (request->kind) {
  case PXW_TARGET_NULL:
    return open_null(request);
  case PXW_TARGET_STILL:
  case PXW_TARGET_SEQUENCE:
    return pxw_still_sink_open(request, error);
  case PXW_TARGET_STDOUT:
  case PXW_TARGET_Y4M:
    return pxw_y4m_sink_open(request, error);
  case PXW_TARGET_PIPELINE:
  case PXW_TARGET_CAMERA:
  case PXW_TARGET_VIDEO:
    return pxw_video_sink_open(request, error);
  }
  g_return_val_if_reached(NULL);
}

/* A video file checks the codec itself. Other targets may share a run with one. */
static gboolean check_codec(const PxwSinkRequest *request, GError **error)
{
  const PxwSinkOptions *options = request->options;
  if (!options->codec || request->kind == PXW_TARGET_VIDEO)
    return TRUE;
  const PxwCodec *codec = pxw_codec_find(options->codec, error);
  if (!codec)
    return FALSE;
  if (request->kind == PXW_TARGET_Y4M || request->kind == PXW_TARGET_STDOUT)
    return pxw_video_file_refuse_codec(codec, error);
  pxw_notify(&options->notifier, _("'%s' is no video file, so the codec does not apply to it."),
             request->name);
  return TRUE;
}

static void complete_format(PxwSink *sink)
{
  sink->format.raw |= sink->options.raw;
  if (sink->class->fixed_size) {
    sink->format.fit_width = sink->options.image.width;
    sink->format.fit_height = sink->options.image.height;
  }
}

PxwSink *pxw_sink_open(const char *text, const PxwSinkOptions *options, GError **error)
{
  PxwSinkRequest request = {.options = options};
  if (!pxw_sink_classify(text, &request.kind, error))
    return NULL;

  g_autofree char *path = pxw_sink_resolve(options->folder, text, request.kind);
  g_autofree char *name = NULL;
  if (request.kind == PXW_TARGET_STDOUT) {
    name = g_strdup(_("standard output"));
  } else if (request.kind == PXW_TARGET_PIPELINE || request.kind == PXW_TARGET_CAMERA) {
    const char *colon = strchr(text, ':');
    name = g_utf8_make_valid(text, -1);
    request.argument = colon ? colon + 1 : "";
  } else {
    name = g_filename_display_name(path);
    request.argument = path;
  }
  request.name = name;

  PxwSink *sink = check_codec(&request, error) ? open_kind(&request, error) : NULL;
  if (sink)
    complete_format(sink);
  else
    pxw_blame_target(error, name);
  return sink;
}

void pxw_sink_free(PxwSink *sink)
{
  if (sink->class->clear)
    sink->class->clear(sink);
  g_ptr_array_unref(sink->files);
  g_free(sink->name);
  g_free(sink);
}

const PxwFormat *pxw_sink_get_format(const PxwSink *sink)
{
  return &sink->format;
}

const char *pxw_sink_get_encoder(const PxwSink *sink)
{
  return sink->encoder;
}

static gboolean check_size(const PxwSink *sink, const PxwSample *sample, GError **error)
{
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  const PxwImageInfo *image = &sink->options.image;
  if (!sink->class->fixed_size || (frame->width == image->width && frame->height == image->height))
    return TRUE;
  return pxw_fail_file(error, _("The size changes from %dx%d to %dx%d at frame %lld."),
                       image->width, image->height, frame->width, frame->height,
                       (long long)sample->index);
}

gboolean pxw_sink_write(PxwSink *sink, const PxwSample *sample, GCancellable *cancellable,
                        GError **error)
{
  if (check_size(sink, sample, error) &&
      (!sink->class->write || sink->class->write(sink, sample, cancellable, error)))
    return !sink->options.live || pxw_sink_commit(sink, error);
  return explain_error(sink, error);
}

gboolean pxw_sink_finish(PxwSink *sink, gboolean to_end, GCancellable *cancellable, GError **error)
{
  return !sink->class->finish || sink->class->finish(sink, to_end, cancellable, error) ||
         explain_error(sink, error);
}

const GPtrArray *pxw_sink_get_files(const PxwSink *sink)
{
  return sink->files;
}

gboolean pxw_sink_commit(PxwSink *sink, GError **error)
{
  if (!pxw_staged_files_commit(sink->files, error))
    return FALSE;
  g_ptr_array_set_size(sink->files, 0);
  return TRUE;
}
