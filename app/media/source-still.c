/* A single picture, or numbered pictures as the frames of a video. */
#include "media/source-private.h"

#include <glib/gi18n-lib.h>

#include "media/container.h"
#include "media/path.h"
#include "media/still.h"

typedef struct {
  PxwSource base;
  PxwPicture *first;
  guint next;
} StillSource;

static gboolean load_file(PxwSource *source, guint index, PxwStill *still,
                          GCancellable *cancellable, GError **error)
{
  const char *path = source->files->pdata[index];
  if (source->info.still)
    return pxw_still_load(path, &source->options, still, cancellable, error);

  PxwContainer container;
  if (pxw_container_examine(path, &container, error) &&
      pxw_still_load(path, &source->options, still, cancellable, error))
    return TRUE;
  if (!g_cancellable_is_cancelled(cancellable)) {
    g_autofree char *name = g_filename_display_basename(path);
    g_prefix_error(error, "%s: ", name);
  }
  return FALSE;
}

static PxwSample *read_still(PxwSource *source, GCancellable *cancellable, GError **error)
{
  StillSource *self = (StillSource *)source;
  if (self->next >= source->files->len)
    return NULL;

  g_auto(PxwStill) still = {0};
  if (self->next > 0 && !load_file(source, self->next, &still, cancellable, error))
    return NULL;
  PxwPicture *picture = pxw_picture_ref(self->next > 0 ? still.picture : self->first);
  guint index = self->next++;
  return source->info.still ? pxw_sample_new(picture, 0, 0, 0)
                            : pxw_sample_new_at_rate(picture, index, source->info.rate);
}

static gboolean seek_still(PxwSource *source, gint64 time, GCancellable *cancellable,
                           GError **error)
{
  gint64 index = source->info.still ? 0 : pxw_rate_to_index(source->info.rate, time);
  ((StillSource *)source)->next = (guint)MIN(index, source->files->len - 1);
  return TRUE;
}

static void clear_still(PxwSource *source)
{
  g_clear_pointer(&((StillSource *)source)->first, pxw_picture_unref);
}

static PxwSource *new_source(const PxwSourceRequest *request)
{
  static const PxwSourceClass class = {
      .read = read_still, .seek = seek_still, .clear = clear_still};
  return pxw_source_new(sizeof(StillSource), &class, request->name, request->options);
}

static gboolean load_first(PxwSource *source, GCancellable *cancellable, GError **error)
{
  g_auto(PxwStill) still = {0};
  if (!load_file(source, 0, &still, cancellable, error))
    return FALSE;

  if (still.n_pages > 1)
    pxw_notify(&source->options.notifier, _("'%s' holds %d pictures; only the first is used."),
               source->name, still.n_pages);
  pxw_source_describe(source, pxw_picture_get_frame(still.picture), (PxwRatio){1, 1});
  source->info.seekable = TRUE;
  source->info.resolution = still.resolution;
  source->info.color.profile = g_steal_pointer(&still.profile);
  ((StillSource *)source)->first = g_steal_pointer(&still.picture);
  return TRUE;
}

PxwSource *pxw_still_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                 GError **error)
{
  g_autoptr(PxwSource) source = new_source(request);
  source->info.still = TRUE;
  g_ptr_array_add(source->files, g_strdup(request->argument));
  return load_first(source, cancellable, error) ? g_steal_pointer(&source) : NULL;
}

static void report_gaps(const PxwSource *source, const GArray *files)
{
  const PxwSequenceFile *file = (const PxwSequenceFile *)files->data;
  gint64 missing = file[files->len - 1].number - file[0].number + 1 - files->len;
  if (missing == 0)
    return;

  while (file[1].number == file[0].number + 1)
    file++;
  pxw_notify(&source->options.notifier,
             _("'%s' has no number %lld (%lld missing in all); the next file follows at once."),
             source->name, (long long)file->number + 1, (long long)missing);
}

PxwSource *pxw_sequence_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                    GError **error)
{
  g_autoptr(PxwSequence) sequence = pxw_sequence_parse(request->argument);
  g_autoptr(GArray) files = pxw_sequence_list(sequence);
  if (files->len == 0) {
    pxw_fail_file(error,
                  _("No file fits this pattern. Check the folder and the number of digits."));
    return NULL;
  }

  g_autoptr(PxwSource) source = new_source(request);
  for (guint i = 0; i < files->len; i++)
    g_ptr_array_add(source->files, g_strdup(g_array_index(files, PxwSequenceFile, i).path));
  source->info.rate = pxw_rate_or_default(request->options->rate);
  source->info.duration = pxw_rate_to_time(source->info.rate, files->len);
  report_gaps(source, files);
  return load_first(source, cancellable, error) ? g_steal_pointer(&source) : NULL;
}
