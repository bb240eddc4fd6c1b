#include "catalog/table-files.h"

#include "catalog/cube.h"
#include "graph/error.h"
#include "graph/file-start.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The largest cube fits with six decimals to a number, and a long video fails at once. */
#define MAX_FILE_MIB 512
#define MAX_FILE_BYTES (MAX_FILE_MIB << 20)
#define MAX_KEPT_BYTES (128 << 20)
#define MAX_KEPT_FILES 256

/* What came of parsing one version of a file. A fault can take as long to find as the floats. */
typedef struct {
  char *version;
  GBytes *floats;
  GError *fault;
} Parsed;

static GMutex lock;
static GQueue recent = G_QUEUE_INIT; /* of Parsed, the latest first */

static void parsed_free(Parsed *parsed)
{
  g_free(parsed->version);
  g_bytes_unref(parsed->floats);
  g_clear_error(&parsed->fault);
  g_free(parsed);
}

static void keep(Parsed *parsed)
{
  g_queue_push_head(&recent, parsed);
  guint count = 0;
  gsize bytes = 0;
  for (const GList *link = recent.head; link && bytes < MAX_KEPT_BYTES; link = link->next) {
    const Parsed *kept = link->data;
    bytes += kept->floats ? g_bytes_get_size(kept->floats) : 0;
    count++;
  }
  while (recent.length > MIN(count, MAX_KEPT_FILES))
    parsed_free(g_queue_pop_tail(&recent));
}

static Parsed *take_kept(const char *version)
{
  for (GList *link = recent.head; link; link = link->next) {
    Parsed *parsed = link->data;
    if (g_str_equal(parsed->version, version)) {
      g_queue_delete_link(&recent, link);
      return parsed;
    }
  }
  return NULL;
}

static gpointer fail_to_read(const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, PXW_ERROR, PXW_ERROR_FILE, _("Cannot read the LUT %s: %s. Check the path."),
              name, cause);
  return NULL;
}

static gpointer fail_too_large(const char *path, GError **error)
{
  g_autofree char *cause =
      g_strdup_printf(_("it is larger than the limit of %d MiB"), MAX_FILE_MIB);
  return fail_to_read(path, cause, error);
}

/* A text that changes whenever the file does. GIO has the fractions of a second. */
static char *identify(const char *path, GError **error)
{
  if (g_access(path, R_OK) != 0)
    return fail_to_read(path, g_strerror(errno), error);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, "standard::type,standard::size,etag::value", 0, NULL, &cause);
  if (!info)
    return fail_to_read(path, cause->message, error);
  if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
    return fail_to_read(path, _("it is not a file"), error);
  if (g_file_info_get_size(info) > MAX_FILE_BYTES)
    return fail_too_large(path, error);
  return g_strdup_printf("%s %" G_GOFFSET_FORMAT " %s", g_file_info_get_etag(info),
                         g_file_info_get_size(info), g_file_peek_path(file));
}

static Parsed *parse(const char *path, const char *version, GError **error)
{
  g_autoptr(GString) text = pxw_read_file_start(path, MAX_FILE_BYTES);
  if (!text)
    return fail_to_read(path, g_strerror(errno), error);
  if (text->len > MAX_FILE_BYTES) /* it has grown, or the system makes it up as it is read */
    return fail_too_large(path, error);
  g_autofree char *name = g_filename_display_name(path);
  Parsed *parsed = g_new0(Parsed, 1);
  parsed->version = g_strdup(version);
  parsed->floats = pxw_cube_parse(text->str, text->len, name, &parsed->fault);
  return parsed;
}

static GBytes *load(const char *path, GError **error)
{
  g_autofree char *version = identify(path, error);
  if (!version)
    return NULL;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  Parsed *parsed = take_kept(version);
  if (!parsed)
    parsed = parse(path, version, error);
  if (!parsed)
    return NULL;
  if (parsed->fault)
    g_propagate_error(error, g_error_copy(parsed->fault));
  GBytes *floats = parsed->floats ? g_bytes_ref(parsed->floats) : NULL;
  keep(parsed);
  return floats;
}

PxwTableFiles *pxw_table_files_new(const PxwDocument *document)
{
  const char *path = pxw_document_get_path(document);
  PxwTableFiles *files = g_new(PxwTableFiles, 1);
  *files = (PxwTableFiles){
      .folder = g_path_get_dirname(path ? path : ""),
      .floats =
          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      .literals = g_ptr_array_new(),
      .listed = g_hash_table_new(NULL, NULL),
      .borrowed = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref)};
  return files;
}

PxwTableFiles *pxw_table_files_new_for_node_file(const PxwDocument *document)
{
  PxwTableFiles *files = pxw_table_files_new(document);
  files->noted = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return files;
}

void pxw_table_files_free(PxwTableFiles *files)
{
  g_free(files->folder);
  g_hash_table_unref(files->floats);
  g_ptr_array_unref(files->literals);
  g_hash_table_unref(files->listed);
  g_clear_pointer(&files->noted, g_hash_table_unref);
  g_hash_table_unref(files->borrowed);
  g_free(files);
}

static char *resolve(const PxwTableFiles *files, const char *written)
{
  gboolean as_written = g_path_is_absolute(written) || g_str_equal(files->folder, ".");
  return g_build_filename(as_written ? "" : files->folder, written, NULL);
}

static GBytes *load_or_report(const char *path, PxwSpan span, PxwReporter *reporter)
{
  g_autoptr(GError) error = NULL;
  GBytes *floats = load(path, &error);
  if (!floats)
    pxw_report(reporter, span, "%s", error->message)->in_other_file = TRUE;
  return floats;
}

void pxw_table_files_load(PxwTableFiles *files, const PxwExpr *literal, PxwSpan span,
                          PxwReporter *reporter)
{
  const char *written = literal->text;
  if (!*written)
    return;
  if (files->noted) {
    g_hash_table_insert(files->noted, (gpointer)written, resolve(files, written));
    return;
  }
  if (g_hash_table_add(files->listed, (gpointer)literal))
    g_ptr_array_add(files->literals, (gpointer)literal);
  if (g_hash_table_contains(files->floats, written))
    return;

  g_autofree char *path = resolve(files, written);
  GBytes *floats = load_or_report(path, span, reporter);
  if (floats)
    g_hash_table_insert(files->floats, g_strdup(written), floats);
}

void pxw_table_files_borrow(PxwTableFiles *files, const PxwTableFiles *node_file, PxwSpan span,
                            PxwReporter *reporter)
{
  GHashTableIter iter;
  gpointer written, path;
  g_hash_table_iter_init(&iter, node_file->noted);
  while (g_hash_table_iter_next(&iter, &written, &path)) {
    if (files->noted) {
      g_hash_table_insert(files->noted, written, g_strdup(path));
      continue;
    }
    GBytes *floats = load_or_report(path, span, reporter);
    if (floats)
      g_hash_table_insert(files->borrowed, written, floats);
  }
}
