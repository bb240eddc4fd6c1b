#include "catalog/own-nodes.h"

#include "catalog/group.h"
#include "catalog/node-folder.h"
#include "catalog/own-code.h"
#include "catalog/table-files.h"

#include <glib/gi18n-lib.h>

/* Statements can share one source through a `param`, and each parses it anew. */
#define MAX_EMBEDDED_MIB 16

typedef struct {
  const PxwNodeFile *file;
  gboolean beside;
  gboolean tried, reading;
  const PxwNodeType *type;
  char *fault;
} Entry;

struct PxwOwnNodes {
  PxwDocument *graph;
  char *folders[3];
  GPtrArray *files;
  GArray *entries; /* of Entry, those beside the graph first */
  GPtrArray *made; /* the types that are not those of `files` */
  GArray *uses;
  gsize embedded_bytes;
};

static Entry *entry_at(const PxwOwnNodes *nodes, guint index)
{
  return &g_array_index(nodes->entries, Entry, index);
}

static void clear_entry(gpointer data)
{
  g_free(((Entry *)data)->fault);
}

static void add_folder(PxwOwnNodes *nodes, const char *folder, gboolean beside)
{
  nodes->folders[g_strv_length(nodes->folders)] = g_strdup(folder);
  GPtrArray *files = pxw_node_folder_read(folder);
  g_ptr_array_add(nodes->files, files);
  for (guint i = 0; i < files->len; i++) {
    Entry entry = {files->pdata[i], beside};
    g_array_append_val(nodes->entries, entry);
  }
}

/* NULL if the graph has no file, or if its folder is the user's own. */
static char *find_folder_beside(const PxwDocument *graph, const char *users)
{
  const char *path = pxw_document_get_path(graph);
  if (!path)
    return NULL;
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *folder =
      g_str_equal(parent, ".") ? g_strdup("nodes") : g_build_filename(parent, "nodes", NULL);
  g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
  return g_str_equal(absolute, users) && !strstr(folder, "..") ? NULL : g_steal_pointer(&folder);
}

static void load(PxwOwnNodes *nodes, Entry *entry)
{
  if (entry->tried)
    return;
  entry->tried = TRUE;
  entry->type = entry->file->type;
  entry->fault = g_strdup(entry->file->fault);
  if (!entry->file->document)
    return;

  const PxwOwnView view = {nodes, entry->file->document, entry->beside};
  g_autoptr(GError) error = NULL;
  entry->reading = TRUE;
  PxwNodeType *group = pxw_group_file_read(view.document, &view, &error);
  entry->reading = FALSE;
  if (group)
    g_ptr_array_add(nodes->made, group);
  else
    entry->fault = g_strdup(error->message);
  entry->type = group;
}

PxwOwnNodes *pxw_own_nodes_new(PxwDocument *graph)
{
  PxwOwnNodes *nodes = g_new0(PxwOwnNodes, 1);
  nodes->graph = graph;
  nodes->files = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  nodes->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(nodes->entries, clear_entry);
  nodes->made = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_node_type_free);
  nodes->uses = g_array_new(FALSE, FALSE, sizeof(PxwOwnUse));

  g_autofree char *users = g_build_filename(g_get_user_data_dir(), "pixweld", "nodes", NULL);
  g_autofree char *beside = find_folder_beside(graph, users);
  if (beside)
    add_folder(nodes, beside, TRUE);
  add_folder(nodes, users, FALSE);
  for (guint i = 0; i < nodes->entries->len; i++)
    load(nodes, entry_at(nodes, i));
  return nodes;
}

void pxw_own_nodes_free(PxwOwnNodes *nodes)
{
  g_array_unref(nodes->uses);
  g_ptr_array_unref(nodes->made);
  g_array_unref(nodes->entries);
  g_ptr_array_unref(nodes->files);
  for (char **folder = nodes->folders; *folder; folder++)
    g_free(*folder);
  g_free(nodes);
}

/* A group is hidden from itself, so that it can wrap the node that it shadows. */
static Entry *find_entry(const PxwOwnNodes *nodes, const char *name, gboolean sees_beside)
{
  for (guint i = 0; i < nodes->entries->len; i++) {
    Entry *entry = entry_at(nodes, i);
    if (!entry->reading && (sees_beside || !entry->beside) &&
        pxw_node_file_is_called(entry->file, name))
      return entry;
  }
  return NULL;
}

static void note_use(const PxwOwnView *view, const PxwReporter *reporter, PxwOwnUse use)
{
  if (view->document == view->nodes->graph)
    use.statement = reporter->group ? reporter->group : reporter->statement;
  use.in_group = reporter->group != NULL;
  g_array_append_val(view->nodes->uses, use);
}

gboolean pxw_own_nodes_use(const PxwOwnView *view, const char *name, PxwSpan span,
                           PxwReporter *reporter, const PxwNodeType **type)
{
  Entry *entry = view ? find_entry(view->nodes, name, view->sees_beside) : NULL;
  if (!entry)
    return FALSE;
  load(view->nodes, entry);
  *type = entry->type;
  if (entry->type)
    note_use(view, reporter, (PxwOwnUse){entry->type, .beside = entry->beside});
  else
    pxw_report(reporter, span, "%s", entry->fault)->placed = TRUE;
  if (entry->type && entry->type->body)
    pxw_table_files_borrow(reporter->files, entry->type->body->files, span, reporter);
  return TRUE;
}

gboolean pxw_is_code_placeholder(const PxwNodeType *type)
{
  return type && type->builtin && g_str_equal(type->name, "code");
}

/* The string that `value` is, or that it names through a `param`; else NULL. */
static const PxwExpr *find_string(const PxwDocument *document, const PxwExpr *value,
                                  gboolean in_group)
{
  if (value->kind == PXW_EXPR_NAME && !value->member && !in_group) {
    const PxwStatement *named = pxw_document_find(document, value->text);
    if (named && named->kind == PXW_STATEMENT_PARAM)
      value = named->value;
  }
  return value->kind == PXW_EXPR_STRING ? value : NULL;
}

/* The inputs are not known yet, so a positional source is told from them by being a string. */
static const PxwExpr *find_source_argument(const PxwDocument *document,
                                           const PxwStatement *statement, gboolean in_group)
{
  const PxwExpr *positional = NULL;
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(statement->arguments, PxwArgument, i);
    if (g_strcmp0(argument->name, PXW_CODE_SOURCE) == 0)
      return argument->value;
    if (!positional && !argument->name && find_string(document, argument->value, in_group))
      positional = argument->value;
  }
  return positional;
}

/* Makes `source` the first parameter, so that it is bound, set and shown like any other. */
static void add_source_param(PxwNodeType *type, const PxwParam *source)
{
  PxwParam param = *source;
  param.name = g_strdup(source->name);
  param.help = g_strdup(source->help);
  param.english_help = g_strdup(source->english_help);
  param.fallback_text = g_strdup(source->fallback_text);
  param.owned_fallback = NULL;
  g_array_prepend_val(type->params, param);
}

/* Counts `source` toward the limit, unless that is passed already. */
static gboolean make_room(PxwOwnNodes *nodes, const PxwExpr *source, PxwSpan span,
                          PxwReporter *reporter)
{
  if (nodes->embedded_bytes > (gsize)MAX_EMBEDDED_MIB << 20) {
    pxw_report(reporter, span,
               _("The 'code' nodes have more code than the limit of %d MiB in all. Put what they "
                 "share in a node file or a group."),
               MAX_EMBEDDED_MIB);
    return FALSE;
  }
  nodes->embedded_bytes += strlen(source->text);
  return TRUE;
}

const PxwNodeType *pxw_own_nodes_embed(const PxwOwnView *view, const PxwStatement *statement,
                                       const PxwNodeType *placeholder, PxwReporter *reporter)
{
  const PxwParam *param = &g_array_index(placeholder->params, PxwParam, 0);
  gboolean in_group = reporter->group != NULL;
  const PxwExpr *given = find_source_argument(view->document, statement, in_group);
  const PxwExpr *source = given ? find_string(view->document, given, in_group) : param->fallback;
  if (given && !source) {
    pxw_report(reporter, given->span,
               _("'source' must be written out, as in source=\"\"\"Pixel name(...) {...}\"\"\"."));
    return placeholder;
  }

  if (!make_room(view->nodes, source, statement->type_span, reporter))
    return placeholder;

  PxwSpan span;
  g_autoptr(GError) error = NULL;
  PxwNodeType *type =
      pxw_own_code_parse_literal(source, given ? view->document : NULL, &span, &error);
  if (!type) {
    pxw_report(reporter, span, "%s", error->message);
    return placeholder;
  }
  g_ptr_array_add(view->nodes->made, type);
  if (pxw_node_type_find_input(type, param->name) >= 0 ||
      pxw_node_type_find_param(type, param->name) >= 0) {
    pxw_report(reporter, source->span,
               _("In a 'code' node, 'source' is the code itself. Rename that argument of '%s'."),
               type->name);
    return placeholder;
  }
  add_source_param(type, param);
  note_use(view, reporter, (PxwOwnUse){type});
  return type;
}

const PxwNodeType *pxw_own_nodes_find(const PxwOwnNodes *nodes, const char *name)
{
  const Entry *entry = find_entry(nodes, name, TRUE);
  return entry ? entry->type : NULL;
}

void pxw_own_nodes_list(const PxwOwnNodes *nodes, GPtrArray *types)
{
  for (guint i = 0; i < nodes->entries->len; i++) {
    const Entry *entry = entry_at(nodes, i);
    if (entry->type && find_entry(nodes, entry->file->name, TRUE) == entry)
      g_ptr_array_add(types, (gpointer)entry->type);
  }
}

GStrv pxw_own_nodes_list_faults(const PxwOwnNodes *nodes)
{
  g_autoptr(GStrvBuilder) faults = g_strv_builder_new();
  for (guint i = 0; i < nodes->entries->len; i++)
    if (entry_at(nodes, i)->fault)
      g_strv_builder_add(faults, entry_at(nodes, i)->fault);
  return g_strv_builder_end(faults);
}

const GArray *pxw_own_nodes_get_uses(const PxwOwnNodes *nodes)
{
  return nodes->uses;
}

const char *const *pxw_own_nodes_get_folders(const PxwOwnNodes *nodes)
{
  return (const char *const *)nodes->folders;
}
