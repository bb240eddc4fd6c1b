#include "media/join-private.h"

#include <glib/gi18n-lib.h>

#include "media/container.h"
#include "media/packet-reader.h"
#include "media/path.h"
#include "media/sink.h"
#include "media/staged-file.h"

static void free_part(gpointer data)
{
  PxwPart *part = data;
  g_free(part->name);
  gst_clear_structure(&part->format);
  gst_clear_caps(&part->caps);
  g_clear_pointer(&part->times, g_array_unref);
  g_free(part);
}

static gboolean examine_part(PxwPart *part, gboolean as_y4m, GCancellable *cancellable,
                             GError **error)
{
  PxwContainer container;
  if (!pxw_container_examine(part->path, &container, error))
    return FALSE;
  if (container == PXW_CONTAINER_STILL || !g_file_test(part->path, G_FILE_TEST_IS_REGULAR))
    return pxw_fail_file(error, _("It is not a video file."));
  if (as_y4m != (container == PXW_CONTAINER_Y4M))
    return pxw_fail_file(error, _("Nothing is re-encoded, so either all parts and the target are "
                                  "Y4M, or none is."));
  return as_y4m ? pxw_y4m_part_examine(part, cancellable, error)
                : pxw_video_part_examine(part, cancellable, error);
}

/* Adds their identities to `read_files`. */
static gboolean examine_parts(PxwJoin *join, gboolean as_y4m, GHashTable *read_files,
                              GError **error)
{
  for (const char *const *path = join->options->parts; *path; path++) {
    PxwPart *part = g_new0(PxwPart, 1);
    part->path = *path;
    part->name = g_filename_display_name(*path);
    g_ptr_array_add(join->parts, part);
    if (pxw_path_has_identity(read_files, *path))
      return pxw_fail_file(error, _("The part '%s' is given twice."), part->name);
    if (!examine_part(part, as_y4m, join->cancellable, error))
      return pxw_blame_source(error, part->name);
    pxw_path_add_identity(read_files, *path);
  }
  return TRUE;
}

/* The first field of `a` that `b` lacks or has otherwise, or NULL. */
static const char *find_difference(const GstStructure *a, const GstStructure *b)
{
  for (int i = 0; i < gst_structure_n_fields(a); i++) {
    const char *field = gst_structure_nth_field_name(a, (guint)i);
    const GValue *other = gst_structure_get_value(b, field);
    if (!other || gst_value_compare(gst_structure_get_value(a, field), other) != GST_VALUE_EQUAL)
      return field;
  }
  return NULL;
}

static gboolean check_format(const PxwPart *first, const PxwPart *part, gboolean marked,
                             GError **error)
{
  const char *field = find_difference(first->format, part->format);
  if (!field)
    field = find_difference(part->format, first->format);
  /* A demuxer's guess at a variable rate differs from part to part. */
  if (!field && !marked && first->rate.numerator > 0 && part->rate.numerator > 0 &&
      pxw_rate_to_time(first->rate, 1) != pxw_rate_to_time(part->rate, 1))
    field = "rate";
  return !field || pxw_fail_file(error,
                                 _("'%s' does not fit '%s': they differ in '%s'. Make all parts "
                                   "with the same graph, options and encoder."),
                                 part->name, first->name, field);
}

static gint64 get_end(const PxwPart *part)
{
  return part->mark.first + part->n_frames;
}

static gboolean check_order(const PxwPart *before, const PxwPart *part, GError **error)
{
  return part->mark.first >= get_end(before) ||
         pxw_fail_file(error,
                       _("'%s' (frames %lld:%lld) cannot follow '%s' (frames %lld:%lld). The parts "
                         "overlap or are out of order."),
                       part->name, (long long)part->mark.first, (long long)get_end(part),
                       before->name, (long long)before->mark.first, (long long)get_end(before));
}

static gboolean check_gap(const PxwPart *before, const PxwPart *part, GError **error)
{
  return part->mark.first == get_end(before) ||
         pxw_fail_file(error, _("Frames %lld:%lld are missing between '%s' and '%s'."),
                       (long long)get_end(before), (long long)part->mark.first, before->name,
                       part->name);
}

/* Files of which none has a mark simply follow each other. */
static gboolean has_marks(const GPtrArray *parts)
{
  for (guint i = 0; i < parts->len; i++)
    if (((const PxwPart *)parts->pdata[i])->mark.first > 0)
      return TRUE;
  return FALSE;
}

static gboolean check_fit(const GPtrArray *parts, GError **error)
{
  gboolean marked = has_marks(parts);
  for (guint i = 1; i < parts->len; i++)
    if (!check_format(parts->pdata[0], parts->pdata[i], marked, error) ||
        (marked && !check_order(parts->pdata[i - 1], parts->pdata[i], error)))
      return FALSE;
  /* Only now, since a part that is out of order leaves a gap too. */
  for (guint i = 1; marked && i < parts->len; i++)
    if (!check_gap(parts->pdata[i - 1], parts->pdata[i], error))
      return FALSE;
  return TRUE;
}

/* Fills in the sound, and gives the count of frames that go with it: 0 if it is no video. */
static gboolean examine_sound(PxwJoin *join, gint64 *n_frames, GError **error)
{
  const char *path = join->options->sound;
  g_autofree char *text = pxw_path_shield(path);
  g_autoptr(GError) cause = NULL;
  g_autoptr(PxwSource) source = pxw_source_open(text, NULL, join->cancellable, &cause);
  if (source) {
    const PxwSourceInfo *info = pxw_source_get_info(source);
    join->sound = info->sound;
    join->sound.path = path;
    *n_frames = info->still ? 0 : pxw_source_count_frames(source, join->cancellable, error);
    return *n_frames >= 0;
  }

  PxwContainer container;
  g_autoptr(PxwPacketReader) reader =
      pxw_container_examine(path, &container, NULL)
          ? pxw_packet_reader_open(path, "audio/", join->cancellable, NULL)
          : NULL;
  if (reader)
    join->sound = (PxwSoundInfo){pxw_packet_reader_count_sound_tracks(reader), path, 0};
  else
    g_propagate_error(error, g_steal_pointer(&cause));
  return reader != NULL;
}

static gint64 count_frames(const GPtrArray *parts)
{
  gint64 count = 0;
  for (guint i = 0; i < parts->len; i++)
    count += ((const PxwPart *)parts->pdata[i])->n_frames;
  return count;
}

static gboolean check_range(const PxwJoin *join, gint64 source_frames, GError **error)
{
  const PxwJoinOptions *options = join->options;
  long long first = ((const PxwPart *)join->parts->pdata[0])->mark.first;
  long long end = first + count_frames(join->parts);
  long long wanted_end = options->end >= 0 ? options->end : MAX(end, source_frames);

  return (first == options->first && end == wanted_end) ||
         pxw_fail_file(error,
                       _("The parts hold frames %lld:%lld, and not %lld:%lld. If none is missing, "
                         "say --frames %lld:%lld."),
                       first, end, (long long)options->first, wanted_end, first, end);
}

static void notify_of_sound(const PxwJoin *join, gboolean as_y4m)
{
  const PxwJoinOptions *options = join->options;
  g_autofree char *source = options->sound ? g_filename_display_name(options->sound) : NULL;

  if (!source && ((const PxwPart *)join->parts->pdata[0])->has_sound)
    pxw_notify(&options->notifier,
               _("The parts' own sound is left out, as it has seams. Add the original's with "
                 "--audio."));
  else if (source && join->sound.n_tracks == 0)
    pxw_notify(&options->notifier, _("'%s' has no sound to add."), source);
  else if (source && as_y4m)
    pxw_notify(&options->notifier, _("'%s' holds no sound, so that is left out."), join->name);
}

static gboolean write_target(PxwJoin *join, PxwTargetKind kind, GHashTable *read_files,
                             GError **error)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_staged_file_free);
  if (kind != PXW_TARGET_STDOUT) {
    PxwStagedFile *file =
        pxw_staged_file_new(join->options->target, read_files, join->cancellable, error);
    if (!file)
      return pxw_blame_target(error, join->name);
    g_ptr_array_add(files, file);
    join->path = pxw_staged_file_get_path(file);
  }
  if (!(kind == PXW_TARGET_VIDEO ? pxw_video_parts_write : pxw_y4m_parts_write)(join, error))
    return pxw_blame_target(error, join->name);
  return pxw_staged_files_commit(files, error);
}

static gboolean classify_target(const char *target, PxwTargetKind *kind, GError **error)
{
  return (pxw_sink_classify(target, kind, NULL) &&
          (*kind == PXW_TARGET_VIDEO || *kind == PXW_TARGET_Y4M || *kind == PXW_TARGET_STDOUT)) ||
         pxw_fail_usage(error, _("Parts are joined into a video file. End its name in .mp4, .mov, "
                                 ".mkv, .webm or .y4m."));
}

gint64 pxw_join(const PxwJoinOptions *options, GCancellable *cancellable, GError **error)
{
  PxwTargetKind kind;
  if (!classify_target(options->target, &kind, error) || !pxw_gstreamer_start(error))
    return -1;

  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(free_part);
  g_autoptr(GHashTable) read_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *name = g_filename_display_name(options->target);
  PxwJoin join = {.options = options, .parts = parts, .name = name, .cancellable = cancellable};
  gboolean as_y4m = kind != PXW_TARGET_VIDEO;
  gint64 source_frames = 0;
  if (!examine_parts(&join, as_y4m, read_files, error) || !check_fit(parts, error) ||
      (options->sound && !examine_sound(&join, &source_frames, error)) ||
      !check_range(&join, source_frames, error))
    return -1;

  if (options->sound)
    pxw_path_add_identity(read_files, options->sound);
  notify_of_sound(&join, as_y4m);
  return write_target(&join, kind, read_files, error) ? count_frames(parts) : -1;
}
