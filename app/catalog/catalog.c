#include "catalog/catalog.h"

#include "catalog/group.h"
#include "catalog/node-file.h"
#include "catalog/translate.h"

#include <gio/gio.h>

#define ROOT "/org/pixweld/Pixweld/nodes/"

GResource *pxw_nodes_get_resource(void);

typedef struct {
  char *name, *category, *file;
  gboolean tried;
  PxwNodeType *type;
} Entry;

typedef struct {
  GPtrArray *entries; /* by category and name */
  GHashTable *by_name;
  GPtrArray *names; /* ends with NULL */
} Index;

/* Recursive, as reading a group finds the nodes that it calls. */
static GRecMutex lock;

static int compare_strings(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GStrv list_folder(const char *path)
{
  GStrv children = g_resource_enumerate_children(pxw_nodes_get_resource(), path,
                                                 G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (!children)
    return g_new0(char *, 1);
  qsort(children, g_strv_length(children), sizeof *children, compare_strings);
  return children;
}

static gboolean is_internal(const Entry *entry)
{
  return g_str_equal(entry->category, "internal");
}

static void index_folder(Index *index, const char *folder)
{
  g_autofree char *path = g_strconcat(ROOT, folder, NULL);
  g_auto(GStrv) files = list_folder(path);
  for (char **file = files; *file; file++) {
    if (!g_str_has_suffix(*file, ".cl") && !g_str_has_suffix(*file, ".weld"))
      continue;
    Entry *entry = g_new0(Entry, 1);
    entry->name = g_strndup(*file, strcspn(*file, "."));
    entry->category = g_strndup(folder, strcspn(folder, "/"));
    entry->file = g_strconcat(folder, *file, NULL);
    g_ptr_array_add(index->entries, entry);
    if (!g_hash_table_insert(index->by_name, entry->name, entry))
      g_critical("Two built-in nodes are called '%s'", entry->name);
    if (!is_internal(entry))
      g_ptr_array_add(index->names, entry->name);
  }
}

static gpointer build_index(gpointer unused)
{
  Index *index = g_new0(Index, 1);
  index->entries = g_ptr_array_new();
  index->by_name = g_hash_table_new(g_str_hash, g_str_equal);
  index->names = g_ptr_array_new();

  g_auto(GStrv) folders = list_folder(ROOT);
  for (char **folder = folders; *folder; folder++)
    if (g_str_has_suffix(*folder, "/"))
      index_folder(index, *folder);
  g_ptr_array_sort(index->names, compare_strings);
  g_ptr_array_add(index->names, NULL);
  return index;
}

static const Index *get_index(void)
{
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, build_index, NULL);
}

static PxwNodeType *parse_code(const char *text, const char *label, GError **error)
{
  PxwSpan span;
  g_autoptr(GError) fault = NULL;
  PxwNodeType *type = pxw_node_file_parse(text, label, &span, &fault);
  if (!type) {
    g_autofree char *message = pxw_describe_in_text(text, label, span, fault->message);
    g_set_error_literal(error, fault->domain, fault->code, message);
  }
  return type;
}

static PxwNodeType *parse(const Entry *entry)
{
  g_autofree char *path = g_strconcat(ROOT, entry->file, NULL);
  g_autofree char *label = g_strconcat("nodes/", entry->file, NULL);
  g_autoptr(GBytes) bytes =
      g_resource_lookup_data(pxw_nodes_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  const char *text = g_bytes_get_data(bytes, NULL); /* resources end with a zero byte */

  g_autoptr(GError) error = NULL;
  PxwNodeType *type = g_str_has_suffix(path, ".cl") ? parse_code(text, label, &error)
                                                    : pxw_group_file_parse(text, label, &error);
  if (!type) {
    g_critical("%s", error->message);
    return NULL;
  }
  if (!g_str_equal(type->name, entry->name))
    g_critical("%s defines '%s', but a node file is named after its node", label, type->name);

  g_free(type->category);
  type->category = g_strdup(entry->category);
  type->internal = is_internal(entry);
  type->builtin = TRUE;
  pxw_node_type_translate(type);
  return type;
}

static const PxwNodeType *load(Entry *entry)
{
  g_rec_mutex_lock(&lock);
  if (!entry->tried) {
    entry->tried = TRUE;
    entry->type = parse(entry);
  }
  const PxwNodeType *type = entry->type;
  g_rec_mutex_unlock(&lock);
  return type;
}

const PxwNodeType *pxw_catalog_find(const char *name)
{
  Entry *entry = g_hash_table_lookup(get_index()->by_name, name);
  return entry ? load(entry) : NULL;
}

GPtrArray *pxw_catalog_list(void)
{
  const GPtrArray *entries = get_index()->entries;
  GPtrArray *types = g_ptr_array_sized_new(entries->len);
  for (guint i = 0; i < entries->len; i++) {
    const PxwNodeType *type = load(entries->pdata[i]);
    if (type)
      g_ptr_array_add(types, (gpointer)type);
  }
  return types;
}

const char *const *pxw_catalog_get_names(void)
{
  return (const char *const *)get_index()->names->pdata;
}
