#include "model/paths.h"

#include "graph/literal.h"
#include "graph/splice.h"
#include "media/source.h"

static gboolean has_suffix(const char *name, const char *suffix)
{
  g_autofree char *lowercase = g_ascii_strdown(name, -1);
  return g_str_has_suffix(lowercase, suffix);
}

gboolean pxw_paths_is_graph(const char *name)
{
  return has_suffix(name, PXW_GRAPH_SUFFIX);
}

gboolean pxw_paths_is_lut(const char *name)
{
  return has_suffix(name, ".cube");
}

static gboolean names_a_file(const char *text)
{
  return *text && !g_str_equal(text, "null") && pxw_source_classify(text) == PXW_ORIGIN_FILE;
}

char *pxw_paths_refer(const char *graph_path, const char *path)
{
  if (!graph_path)
    return g_strdup(path);

  g_autoptr(GFile) graph = g_file_new_for_path(graph_path);
  g_autoptr(GFile) folder = g_file_get_parent(graph);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *relative = g_file_get_relative_path(folder, file);
  if (!relative)
    return g_strdup(path);
  /* A graph that was saved on Windows is to open anywhere. */
  g_strdelimit(relative, G_DIR_SEPARATOR_S, '/');
  /* A file may be called "camera". */
  return g_strconcat(names_a_file(relative) ? "" : "./", relative, NULL);
}

static char *get_folder(const PxwDocument *document)
{
  const char *path = pxw_document_get_path(document);
  g_autofree char *folder = g_path_get_dirname(path ? path : "");
  return g_canonicalize_filename(folder, NULL);
}

GStrv pxw_paths_list_tables(const PxwGraph *graph)
{
  g_autofree char *folder = get_folder(pxw_graph_get_document(graph));
  const GPtrArray *literals = pxw_graph_get_table_paths(graph);
  GStrv paths = g_new0(char *, literals->len + 1);
  for (guint i = 0; i < literals->len; i++)
    paths[i] = g_canonicalize_filename(((const PxwExpr *)literals->pdata[i])->text, folder);
  return paths;
}

static void collect_files(GPtrArray *literals, PxwGraph *graph, PxwNodeKind kind, const char *param)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(graph, kind);
  for (guint i = 0; i < nodes->len; i++) {
    const PxwExpr *literal = pxw_graph_get_literal(graph, nodes->pdata[i], param);
    /* Several nodes may share the literal of one `param`. */
    if (literal && literal->kind == PXW_EXPR_STRING && names_a_file(literal->text) &&
        !g_ptr_array_find(literals, literal, NULL))
      g_ptr_array_add(literals, (gpointer)literal);
  }
}

PxwDocument *pxw_paths_rewrite(PxwDocument *document, const char *new_path)
{
  g_autofree char *old_folder = get_folder(document);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  g_autoptr(GPtrArray) literals = g_ptr_array_new();
  g_ptr_array_extend(literals, (GPtrArray *)pxw_graph_get_table_paths(graph), NULL, NULL);
  collect_files(literals, graph, PXW_NODE_INPUT, "source");
  collect_files(literals, graph, PXW_NODE_OUTPUT, "target");

  PxwSplicer *splicer = pxw_splicer_new(document);
  for (guint i = 0; i < literals->len; i++) {
    const PxwExpr *literal = literals->pdata[i];
    g_autofree char *absolute = g_canonicalize_filename(literal->text, old_folder);
    g_autofree char *reference = pxw_paths_refer(new_path, absolute);
    g_autofree char *quoted = pxw_quote_string(reference);
    pxw_splicer_replace(splicer, literal->span, quoted);
  }
  PxwSpan whole = {0, strlen(pxw_document_get_text(document))};
  g_autofree char *text = pxw_splicer_finish_span(splicer, whole);
  return pxw_document_parse(text, new_path);
}

PxwDocument *pxw_paths_relocate(PxwDocument *document, const char *new_path)
{
  g_autofree char *old_folder = get_folder(document);
  g_autofree char *new_folder = g_path_get_dirname(new_path);
  if (pxw_document_get_path(document) && g_str_equal(old_folder, new_folder))
    return pxw_document_with_path(document, new_path);
  return pxw_paths_rewrite(document, new_path);
}
