#include "media/source-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "media/container.h"
#include "media/path.h"
#include "media/source-live.h"

/* The EXIF orientations from this one on swap width and height. */
#define FIRST_TURNED_ORIENTATION 5

/* What follows "KEYWORD:", "" for the keyword alone, or NULL. */
static const char *match_keyword(const char *text, const char *keyword)
{
  if (!g_str_has_prefix(text, keyword))
    return NULL;
  const char *rest = text + strlen(keyword);
  if (*rest == ':')
    return rest + 1;
  return *rest == '\0' ? rest : NULL;
}

static PxwOrigin split_text(const char *text, const char **argument)
{
  if ((*argument = match_keyword(text, "camera")))
    return PXW_ORIGIN_CAMERA;
  if ((*argument = match_keyword(text, "test")))
    return PXW_ORIGIN_TEST;
  if (g_str_has_prefix(text, "gst:")) {
    *argument = match_keyword(text, "gst");
    return PXW_ORIGIN_PIPELINE;
  }
  if (g_str_equal(text, "-"))
    return PXW_ORIGIN_STDIN;

  *argument = text;
  const char *scheme = g_uri_peek_scheme(text);
  return scheme && g_str_has_prefix(text + strlen(scheme), "://") ? PXW_ORIGIN_URI
                                                                  : PXW_ORIGIN_FILE;
}

PxwOrigin pxw_source_classify(const char *text)
{
  const char *argument;
  return split_text(text, &argument);
}

gboolean pxw_source_may_be_live(const char *text)
{
  PxwOrigin origin = pxw_source_classify(text);
  if (origin != PXW_ORIGIN_URI)
    return origin == PXW_ORIGIN_CAMERA || origin == PXW_ORIGIN_PIPELINE;
  const char *scheme = g_uri_peek_scheme(text);
  return !g_str_equal(scheme, "file") && !g_str_has_prefix(scheme, "http");
}

gpointer pxw_source_new(gsize size, const PxwSourceClass *class, const char *name,
                        const PxwSourceOptions *options)
{
  PxwSource *source = g_malloc0(size);
  source->class = class;
  source->name = g_strdup(name);
  source->options = *options;
  source->options.folder = NULL;
  if (options->profile)
    g_bytes_ref(options->profile);
  source->info.rate = (PxwRatio){0, 1};
  source->files = g_ptr_array_new_with_free_func(g_free);
  return source;
}

void pxw_source_describe(PxwSource *source, const PxwFrame *frame, PxwRatio pixel_aspect)
{
  PxwSourceInfo *info = &source->info;
  gboolean turned = frame->format.orientation >= FIRST_TURNED_ORIENTATION;

  if (pixel_aspect.numerator <= 0 || pixel_aspect.denominator <= 0)
    pixel_aspect = (PxwRatio){1, 1};
  info->format = frame->format;
  info->width = frame->width;
  info->height = frame->height;
  info->upright_width = turned ? frame->height : frame->width;
  info->upright_height = turned ? frame->width : frame->height;
  info->pixel_aspect =
      turned ? (PxwRatio){pixel_aspect.denominator, pixel_aspect.numerator} : pixel_aspect;

  if (frame->format.layout == PXW_LAYOUT_RGBAF)
    info->depth = 32;
  else if (frame->format.layout == PXW_LAYOUT_RGBA16)
    info->depth = 16;
  else
    info->depth = MAX(frame->format.depth, 8);
}

static PxwSource *open_file(const PxwSourceRequest *request, GCancellable *cancellable,
                            GError **error)
{
  const char *path = request->argument;
  g_autoptr(PxwSequence) sequence = pxw_sequence_parse(path);
  if (sequence && !g_file_test(path, G_FILE_TEST_EXISTS))
    return pxw_sequence_source_open(request, cancellable, error);

  PxwContainer container;
  if (!pxw_container_examine(path, &container, error))
    return NULL;
  if (container == PXW_CONTAINER_STILL)
    return pxw_still_source_open(request, cancellable, error);
  if (container == PXW_CONTAINER_Y4M)
    return pxw_y4m_source_open(request, cancellable, error);
  return pxw_video_source_open(request, cancellable, error);
}

PxwSource *pxw_source_open(const char *text, const PxwSourceOptions *options,
                           GCancellable *cancellable, GError **error)
{
  static const PxwSourceOptions defaults;
  PxwSourceRequest request = {.options = options ? options : &defaults};
  request.origin = split_text(text, &request.argument);

  g_autofree char *path = NULL;
  if (request.origin == PXW_ORIGIN_FILE)
    path = pxw_path_resolve(request.options->folder, text);
  else if (request.origin == PXW_ORIGIN_URI)
    path = g_filename_from_uri(text, NULL, NULL);
  g_autofree char *name = request.origin == PXW_ORIGIN_STDIN
                              ? g_strdup(_("standard input"))
                              : g_filename_display_name(path ? path : text);
  request.name = name;

  PxwSource *source;
  if (path) {
    request.origin = PXW_ORIGIN_FILE;
    request.argument = path;
    source = open_file(&request, cancellable, error);
  } else if (request.origin == PXW_ORIGIN_STDIN) {
    source = pxw_y4m_source_open(&request, cancellable, error);
  } else {
    source = pxw_stream_source_open(&request, cancellable, error);
  }

  if (!source)
    pxw_blame_source(error, name);
  else if (path && source->files->len == 0)
    g_ptr_array_add(source->files, g_steal_pointer(&path));
  return source;
}

static void drop_samples_ahead(PxwSource *source)
{
  g_queue_clear_full(&source->ahead, (GDestroyNotify)pxw_sample_free);
}

void pxw_source_free(PxwSource *source)
{
  drop_samples_ahead(source);
  source->class->clear(source);
  g_clear_pointer(&source->options.profile, g_bytes_unref);
  g_clear_pointer(&source->info.color.profile, g_bytes_unref);
  g_ptr_array_unref(source->files);
  g_free(source->name);
  g_free(source);
}

const PxwSourceInfo *pxw_source_get_info(const PxwSource *source)
{
  return &source->info;
}

const char *pxw_source_get_name(const PxwSource *source)
{
  return source->name;
}

const GPtrArray *pxw_source_get_files(const PxwSource *source)
{
  return source->files;
}

void pxw_source_set_engine(PxwSource *source, PxwEngine *engine)
{
  source->engine = engine;
}

gboolean pxw_source_is_ready(PxwSource *source)
{
  return !source->info.live || source->class->is_ready(source);
}

static void notify_of_frame(PxwSource *source, const PxwSample *sample)
{
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  const PxwSourceInfo *info = &source->info;

  if (frame->format.scan != PXW_SCAN_PROGRESSIVE && !source->told_interlaced) {
    source->told_interlaced = TRUE;
    pxw_notify(&source->options.notifier,
               _("'%s' is interlaced. It is deinterlaced if the graph blurs, resizes or warps it, "
                 "and otherwise keeps both fields."),
               source->name);
  }
  if ((frame->width != info->width || frame->height != info->height) && !source->told_resized) {
    source->told_resized = TRUE;
    pxw_notify(&source->options.notifier,
               _("'%s' changes size from %dx%d to %dx%d at frame %lld. A video target keeps its "
                 "first size, and gets the picture scaled to fit."),
               source->name, info->width, info->height, frame->width, frame->height,
               (long long)sample->index);
  }
}

PxwSample *pxw_source_read(PxwSource *source, GCancellable *cancellable, GError **error)
{
  if (!pxw_check_canceled(cancellable, error))
    return NULL;
  if (!g_queue_is_empty(&source->ahead))
    return g_queue_pop_head(&source->ahead);

  PxwSample *sample = source->class->read(source, cancellable, error);
  if (sample)
    notify_of_frame(source, sample);
  else
    pxw_blame_source(error, source->name);
  return sample;
}

/* Reads on to the last frame that is past neither `index` nor `time`. Keeps it, and the one after
 * if that had to be read too. */
static gboolean read_up_to(PxwSource *source, gint64 index, gint64 time, GCancellable *cancellable,
                           GError **error)
{
  while (pxw_check_canceled(cancellable, error)) {
    GError *failure = NULL;
    PxwSample *sample = source->class->read(source, cancellable, &failure);
    if (failure) {
      g_propagate_error(error, failure);
      return FALSE;
    }
    if (!sample)
      return TRUE;
    if (sample->index <= index && sample->time <= time)
      drop_samples_ahead(source);
    g_queue_push_tail(&source->ahead, sample);
    if (sample->index >= index || sample->time >= time)
      return TRUE;
  }
  return FALSE;
}

static gboolean prepare_seek(PxwSource *source, GError **error)
{
  drop_samples_ahead(source);
  return source->info.seekable ||
         pxw_fail_usage(error, _("'%s' can be read only once, from start to end."), source->name);
}

static gboolean go_to(PxwSource *source, gint64 start, gint64 index, gint64 time,
                      GCancellable *cancellable, GError **error)
{
  drop_samples_ahead(source);
  return source->class->seek(source, start, cancellable, error) &&
         read_up_to(source, index, time, cancellable, error);
}

gboolean pxw_source_seek(PxwSource *source, gint64 time, GCancellable *cancellable, GError **error)
{
  if (!prepare_seek(source, error))
    return FALSE;
  time = MAX(time, 0);
  return go_to(source, time, G_MAXINT64, time, cancellable, error) ||
         pxw_blame_source(error, source->name);
}

static gboolean go_to_frame(PxwSource *source, gint64 index, GCancellable *cancellable,
                            GError **error)
{
  if (source->class->seek_frame)
    return source->class->seek_frame(source, index, cancellable, error) &&
           read_up_to(source, index, G_MAXINT64, cancellable, error);

  PxwRatio rate = pxw_rate_or_default(source->info.rate);
  gint64 guess = pxw_rate_to_time(rate, MIN(index, pxw_rate_to_index(rate, G_MAXINT64 / 2)));
  if (!go_to(source, guess, index, G_MAXINT64, cancellable, error))
    return FALSE;
  /* Where frames differ in length, the guess can be too late. */
  const PxwSample *found = g_queue_peek_head(&source->ahead);
  return (found && found->index <= index) ||
         go_to(source, 0, index, G_MAXINT64, cancellable, error);
}

gboolean pxw_source_seek_frame(PxwSource *source, gint64 index, GCancellable *cancellable,
                               GError **error)
{
  if (!prepare_seek(source, error))
    return FALSE;
  return go_to_frame(source, MAX(index, 0), cancellable, error) ||
         pxw_blame_source(error, source->name);
}

gint64 pxw_source_count_frames(PxwSource *source, GCancellable *cancellable, GError **error)
{
  if (source->info.endless) {
    pxw_fail_usage(error, _("'%s' never ends."), source->name);
    return -1;
  }
  if (!pxw_source_seek_frame(source, G_MAXINT64, cancellable, error))
    return -1;
  const PxwSample *last = g_queue_peek_head(&source->ahead);
  gint64 count = last ? last->index + 1 : 0;
  return pxw_source_seek(source, 0, cancellable, error) ? count : -1;
}
