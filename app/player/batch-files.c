#include "player/batch-files.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "graph/text.h"
#include "media/container.h"
#include "media/path.h"

/* The name counts too, so that a damaged picture is a failure and is not passed over. */
static gboolean is_media_file(const char *path)
{
  static const char *const extensions[] = {
      "3gp",  "apng", "avi",  "avif", "bmp", "dv",   "exr",  "flv",   "gif",  "hdr", "heic",
      "heif", "jp2",  "jpeg", "jpg",  "jxl", "m2ts", "m4v",  "mjpeg", "mjpg", "mkv", "mov",
      "mp4",  "mpeg", "mpg",  "mts",  "mxf", "ogv",  "pbm",  "pfm",   "pgm",  "png", "pnm",
      "ppm",  "tif",  "tiff", "ts",   "vob", "webm", "webp", "wmv",   "y4m",  NULL};
  g_autofree char *extension = pxw_path_get_extension(path);
  PxwContainer container;

  if (g_strv_contains(extensions, extension))
    return !g_file_test(path, G_FILE_TEST_IS_DIR);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
         pxw_container_examine(path, &container, NULL) && container != PXW_CONTAINER_OTHER;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void notify_left_out(GPtrArray *paths, const PxwNotifier *notifier)
{
  if (paths->len == 0)
    return;
  g_ptr_array_sort(paths, compare_paths);
  g_autofree char *name = g_filename_display_name(paths->pdata[0]);
  if (paths->len == 1)
    pxw_notify(notifier, _("'%s' is not a picture or a video, and is left out."), name);
  else
    pxw_notify(notifier, _("'%s' and %u more are not pictures or videos, and are left out."), name,
               paths->len - 1);
}

static gboolean add_folder(GPtrArray *paths, const char *path, const PxwNotifier *notifier,
                           GError **error)
{
  g_autoptr(GError) cause = NULL;
  g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
  if (!folder)
    return pxw_fail_with_cause(error, cause);

  GPtrArray *media = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(folder));) {
    if (name[0] == '.')
      continue;
    char *entry = g_build_filename(path, name, NULL);
    g_ptr_array_add(is_media_file(entry) ? media : others, entry);
  }
  g_ptr_array_sort(media, compare_paths);
  g_ptr_array_extend_and_steal(paths, media);
  notify_left_out(others, notifier);
  return TRUE;
}

static gboolean add_path(GPtrArray *paths, const char *path, const PxwNotifier *notifier,
                         GError **error)
{
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return add_folder(paths, path, notifier, error);
  g_ptr_array_add(paths, g_strdup(path));
  return TRUE;
}

/* A name a line; or, as `find -print0` writes them, each ended by a zero byte. */
static GStrv split_list(const char *text, gsize length)
{
  g_autofree char *decoded = pxw_text_decode(text, length);
  if (decoded)
    return g_strsplit_set(pxw_text_skip_byte_order_mark(decoded), "\r\n", -1);

  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const char *name = text; name < text + length; name += strlen(name) + 1)
    g_strv_builder_add(names, name);
  return g_strv_builder_end(names);
}

static gboolean add_list(GPtrArray *paths, const char *list, const PxwNotifier *notifier,
                         GError **error)
{
  g_autofree char *text = NULL;
  gsize length;
  g_autoptr(GError) cause = NULL;
  if (!g_file_get_contents(list, &text, &length, &cause))
    return pxw_fail_with_cause(error, cause);

  g_autofree char *folder = g_path_get_dirname(list);
  g_auto(GStrv) names = split_list(text, length);
  for (char **name = names; *name; name++) {
    if (!(*name)[strspn(*name, " \t")])
      continue;
    g_autofree char *beside = pxw_path_resolve(folder, *name);
    gboolean only_beside =
        !g_file_test(*name, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS);
    if (!add_path(paths, only_beside ? beside : *name, notifier, error))
      return FALSE;
  }
  return TRUE;
}

GPtrArray *pxw_batch_list_files(const char *const *operands, GHashTable *read_files,
                                const PxwNotifier *notifier, GError **error)
{
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

  for (; *operands; operands++) {
    const char *operand = *operands;
    gboolean is_list = operand[0] == '@' && !g_file_test(operand, G_FILE_TEST_EXISTS);
    if (is_list)
      pxw_path_add_identity(read_files, operand + 1);
    if (!(is_list ? add_list(paths, operand + 1, notifier, error)
                  : add_path(paths, operand, notifier, error)))
      return NULL;
  }
  if (paths->len > 0)
    return g_steal_pointer(&paths);
  pxw_fail_file(error, _("--batch finds no picture or video. Folders inside a folder are not "
                         "searched; name them too."));
  return NULL;
}
