#include "catalog/node-folder.h"

#include "catalog/own-code.h"
#include "graph/error.h"
#include "graph/file-start.h"
#include "graph/text.h"

#include <errno.h>
#include <gio/gio.h>

/* More than a node's code may have in any encoding, so the parser refuses what is cut here. */
#define READ_BYTES (1 << 20)

#define ATTRIBUTES                                                                                 \
  "standard::name,standard::type,standard::size,time::modified,time::modified-usec,"               \
  "time::changed,time::changed-usec"

/* Guesses at the name of what could not be parsed. */
#define FUNCTION_HEAD "^[ \\t]*(?:Pixel|void)\\s+(\\w+)\\s*\\("
#define GROUP_HEAD "^[ \\t]*group[ \\t]+(\\w+)"

static GMutex lock;
static GHashTable *cache; /* path -> PxwNodeFile */

static void clear_file(gpointer data)
{
  PxwNodeFile *file = data;
  g_free(file->path);
  g_free(file->name);
  g_free(file->likely_name);
  pxw_node_type_free(file->type);
  g_clear_pointer(&file->document, pxw_document_unref);
  g_free(file->fault);
  g_free(file->stamp);
}

static void unref_file(gpointer file)
{
  g_atomic_rc_box_release_full(file, clear_file);
}

static char *find_name(const PxwNodeFile *file)
{
  if (file->type)
    return g_strdup(file->type->name);
  const GPtrArray *statements = file->document ? pxw_document_get_statements(file->document) : NULL;
  for (guint i = 0; statements && i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_GROUP)
      return g_strdup(statement->name);
  }
  g_autofree char *base = g_filename_display_basename(file->path);
  return g_strndup(base, strcspn(base, "."));
}

static gboolean has_suffix(const char *name, const char *suffix)
{
  const char *dot = strrchr(name, '.');
  return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

/* What the last match of `pattern` captures in `text`, or NULL. */
static char *find_last_match(const char *pattern, const char *text)
{
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  char *found = NULL;

  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_free(found);
    found = g_match_info_fetch(match, 1);
  }
  return found;
}

static void read_group(PxwNodeFile *file, GError **error)
{
  file->document = pxw_document_load(file->path, error);
  if (file->document && pxw_document_get_problems(file->document)->len > 0)
    file->likely_name = find_last_match(GROUP_HEAD, pxw_document_get_text(file->document));
}

static void read_code(PxwNodeFile *file, GError **error)
{
  g_autoptr(GString) bytes = pxw_read_file_start(file->path, READ_BYTES);
  if (!bytes) {
    const char *cause = g_strerror(errno);
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_FILE, cause);
    return;
  }
  g_autofree char *decoded = pxw_text_decode(bytes->str, bytes->len);
  g_autofree char *text =
      decoded ? g_utf8_make_valid(decoded, -1) : g_utf8_make_valid(bytes->str, (gssize)bytes->len);
  file->type = pxw_own_code_parse_file(text, file->path, error);
  if (!file->type)
    file->likely_name = find_last_match(FUNCTION_HEAD, text);
}

static PxwNodeFile *read_file(const char *path, const char *stamp)
{
  PxwNodeFile *file = g_atomic_rc_box_new0(PxwNodeFile);
  file->path = g_strdup(path);
  file->stamp = g_strdup(stamp);

  g_autoptr(GError) error = NULL;
  if (has_suffix(path, ".weld"))
    read_group(file, &error);
  else
    read_code(file, &error);
  if (g_error_matches(error, PXW_ERROR, PXW_ERROR_GRAPH)) {
    file->fault = g_strdup(error->message);
  } else if (error) {
    g_autofree char *shown = g_filename_display_name(path);
    file->fault = g_strdup_printf("%s:1:1: %s", shown, error->message);
  }
  file->name = find_name(file);
  return file;
}

gboolean pxw_node_file_is_called(const PxwNodeFile *file, const char *name)
{
  return g_str_equal(file->name, name) || g_strcmp0(file->likely_name, name) == 0;
}

static char *make_stamp(GFileInfo *info)
{
  static const char *const attributes[] = {"standard::size", "time::modified",
                                           "time::modified-usec", "time::changed",
                                           "time::changed-usec"};
  GString *stamp = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
    g_autofree char *value = g_file_info_get_attribute_as_string(info, attributes[i]);
    g_string_append_printf(stamp, "%s ", value ? value : "");
  }
  return g_string_free(stamp, FALSE);
}

static PxwNodeFile *get_file(const char *path, GFileInfo *info)
{
  g_autofree char *stamp = make_stamp(info);
  g_mutex_lock(&lock);
  if (!cache)
    cache = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref_file);
  PxwNodeFile *file = g_hash_table_lookup(cache, path);
  if (!file || !g_str_equal(file->stamp, stamp)) {
    file = read_file(path, stamp);
    g_hash_table_replace(cache, file->path, file);
  }
  file = g_atomic_rc_box_acquire(file);
  g_mutex_unlock(&lock);
  return file;
}

/* Text editors keep their drafts in hidden files. */
static gboolean is_node_file(GFileInfo *info)
{
  const char *name = g_file_info_get_name(info);
  return g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR && name[0] != '.' &&
         (has_suffix(name, ".cl") || has_suffix(name, ".c") || has_suffix(name, ".weld"));
}

static int compare_files(gconstpointer a, gconstpointer b)
{
  return strcmp((*(const PxwNodeFile *const *)a)->path, (*(const PxwNodeFile *const *)b)->path);
}

GPtrArray *pxw_node_folder_read(const char *folder)
{
  GPtrArray *files = g_ptr_array_new_with_free_func(unref_file);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return files;
  g_autoptr(GFile) location = g_vfs_get_file_for_path(g_vfs_get_local(), folder);
  g_autoptr(GFileEnumerator) children =
      g_file_enumerate_children(location, ATTRIBUTES, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileInfo *info = NULL;
  while (children && g_file_enumerator_iterate(children, &info, NULL, NULL, NULL) && info) {
    g_autofree char *path = g_build_filename(folder, g_file_info_get_name(info), NULL);
    if (is_node_file(info))
      g_ptr_array_add(files, get_file(path, info));
  }
  g_ptr_array_sort(files, compare_files);
  return files;
}
