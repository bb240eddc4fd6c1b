/* A single picture, or as the frames of a video: the pages of one file, or numbered files. */
#include "media/source-private.h"

#include <glib/gi18n-lib.h>

#include "media/container.h"
#include "media/path.h"
#include "media/still.h"

typedef struct {
  PxwSource base;
  PxwPages *pages;     /* NULL for numbered files, and once a single picture is loaded */
  const gint64 *times; /* of an animation's pages */
  PxwPicture *first;
  guint next, count;
} StillSource;

static gboolean load_file(PxwSource *source, const char *path, const char *name, PxwStill *still,
                          GCancellable *cancellable, GError **error)
{
  PxwContainer container;
  if (!pxw_container_examine(path, &container, error))
    return FALSE;
  g_autoptr(PxwPages) pages = pxw_pages_open(path, &source->options, error);
  if (!pages)
    return FALSE;

  if (pxw_pages_count(pages) > 1)
    pxw_notify(&source->options.notifier,
               _("'%s' holds %u pictures; a numbered sequence uses only the first."), name,
               pxw_pages_count(pages));
  return pxw_pages_load(pages, 0, still, cancellable, error);
}

static gboolean load_frame(StillSource *self, guint index, PxwStill *still,
                           GCancellable *cancellable, GError **error)
{
  if (self->pages)
    return pxw_pages_load(self->pages, index, still, cancellable, error);

  const char *path = self->base.files->pdata[index];
  g_autofree char *name = g_filename_display_basename(path);
  if (load_file(&self->base, path, name, still, cancellable, error))
    return TRUE;
  if (!g_cancellable_is_cancelled(cancellable))
    g_prefix_error(error, "%s: ", name);
  return FALSE;
}

static PxwSample *read_still(PxwSource *source, GCancellable *cancellable, GError **error)
{
  StillSource *self = (StillSource *)source;
  if (self->next >= self->count)
    return NULL;

  g_auto(PxwStill) still = {0};
  if (self->next > 0 && !load_frame(self, self->next, &still, cancellable, error))
    return NULL;
  PxwPicture *picture = pxw_picture_ref(self->next > 0 ? still.picture : self->first);
  guint index = self->next++;
  if (self->times)
    return pxw_sample_new(picture, index, self->times[index],
                          self->times[index + 1] - self->times[index]);
  return source->info.still ? pxw_sample_new(picture, 0, 0, 0)
                            : pxw_sample_new_at_rate(picture, index, source->info.rate);
}

static gboolean seek_still(PxwSource *source, gint64 time, GCancellable *cancellable,
                           GError **error)
{
  StillSource *self = (StillSource *)source;
  gint64 index = 0;

  if (self->times)
    while (index < self->count && self->times[index + 1] <= time)
      index++;
  else if (!source->info.still)
    index = pxw_rate_to_index(source->info.rate, time);
  self->next = (guint)MIN(index, self->count - 1);
  return TRUE;
}

static void clear_still(PxwSource *source)
{
  StillSource *self = (StillSource *)source;
  g_clear_pointer(&self->first, pxw_picture_unref);
  g_clear_pointer(&self->pages, pxw_pages_free);
}

static PxwSource *new_source(const PxwSourceRequest *request)
{
  static const PxwSourceClass class = {
      .read = read_still, .seek = seek_still, .clear = clear_still};
  return pxw_source_new(sizeof(StillSource), &class, request->name, request->options);
}

/* The pictures that follow are brought to the profile of the first. */
static void adopt_profile(PxwSource *source, GBytes *profile)
{
  source->info.color.profile = profile ? g_bytes_ref(profile) : NULL;
  if (source->options.convert)
    return;
  source->options.convert = TRUE;
  g_clear_pointer(&source->options.profile, g_bytes_unref);
  source->options.profile = profile ? g_bytes_ref(profile) : NULL;
}

static gboolean load_first(PxwSource *source, GCancellable *cancellable, GError **error)
{
  StillSource *self = (StillSource *)source;
  g_auto(PxwStill) still = {0};
  if (!load_frame(self, 0, &still, cancellable, error))
    return FALSE;

  pxw_source_describe(source, pxw_picture_get_frame(still.picture), still.pixel_aspect);
  source->info.seekable = TRUE;
  source->info.resolution = still.resolution;
  source->info.half = still.half;
  source->info.tagged_files = source->files;
  adopt_profile(source, still.profile);
  self->first = g_steal_pointer(&still.picture);
  return TRUE;
}

static void set_fixed_rate(PxwSource *source)
{
  source->info.rate = pxw_rate_or_default(source->options.rate);
  source->info.duration = pxw_rate_to_time(source->info.rate, ((StillSource *)source)->count);
}

/* The average, in lowest terms. */
static PxwRatio get_average_rate(guint count, gint64 duration)
{
  gint64 frames = count * G_GINT64_CONSTANT(1000);
  gint64 milliseconds = (duration + PXW_MILLISECOND / 2) / PXW_MILLISECOND;
  gint64 divisor = frames;
  for (gint64 rest = milliseconds; rest > 0;) {
    gint64 next = divisor % rest;
    divisor = rest;
    rest = next;
  }
  return (PxwRatio){(int)MIN(frames / divisor, G_MAXINT),
                    (int)MIN(milliseconds / divisor, G_MAXINT)};
}

PxwSource *pxw_still_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                 GError **error)
{
  g_autoptr(PxwSource) source = new_source(request);
  StillSource *self = (StillSource *)source;
  g_ptr_array_add(source->files, g_strdup(request->argument));
  self->pages = pxw_pages_open(request->argument, &source->options, error);
  if (!self->pages || !load_first(source, cancellable, error))
    return NULL;

  self->count = pxw_pages_count(self->pages);
  if (self->count == 1) {
    source->info.still = TRUE;
    g_clear_pointer(&self->pages, pxw_pages_free);
  } else if ((self->times = pxw_pages_get_times(self->pages))) {
    source->info.duration = self->times[self->count];
    source->info.rate = get_average_rate(self->count, source->info.duration);
  } else {
    set_fixed_rate(source);
  }
  return g_steal_pointer(&source);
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
  ((StillSource *)source)->count = files->len;
  set_fixed_rate(source);
  report_gaps(source, files);
  return load_first(source, cancellable, error) ? g_steal_pointer(&source) : NULL;
}
