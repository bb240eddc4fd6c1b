#include "model/permits.h"

#include <glib/gstdio.h>

#include "catalog/trust.h"
#include "model/state.h"

static void add_text(GChecksum *checksum, const char *text)
{
  g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* All of them, since one node file can call another. */
static void add_node_files(GChecksum *checksum, const PxwGraph *graph)
{
  const GArray *uses = pxw_graph_get_own_uses(graph);
  for (guint i = 0; i < uses->len; i++) {
    const PxwOwnUse *use = &g_array_index(uses, PxwOwnUse, i);
    g_autofree char *text = NULL;
    if (use->beside && g_file_get_contents(use->type->origin, &text, NULL, NULL))
      add_text(checksum, text);
  }
}

/* Permits outlast a version of the program, so the numbers of the kinds must not change. */
static char *make_permit(const PxwGraph *graph, const PxwTrustItem *item)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  guchar kind = item->kind;
  g_checksum_update(checksum, &kind, 1);
  add_text(checksum, item->subject);
  if (item->kind == PXW_TRUST_NODE_FILE)
    add_node_files(checksum, graph);
  return g_strdup(g_checksum_get_string(checksum));
}

GStrv pxw_permits_list(PxwWorkspace *workspace)
{
  const PxwGraph *graph = pxw_workspace_get_file_graph(workspace);
  g_autoptr(GPtrArray) items = pxw_trust_list(graph, NULL);
  g_autoptr(GPtrArray) untrusted = pxw_workspace_list_untrusted(workspace);
  g_autoptr(GStrvBuilder) permits = g_strv_builder_new();

  for (guint i = 0; i < items->len; i++) {
    const PxwTrustItem *item = items->pdata[i];
    if (item->kind == PXW_TRUST_TARGET ||
        g_ptr_array_find_with_equal_func(untrusted, item, pxw_trust_items_match, NULL))
      continue;
    g_autofree char *permit = make_permit(graph, item);
    g_strv_builder_add(permits, permit);
  }
  return g_strv_builder_end(permits);
}

void pxw_permits_apply(PxwWorkspace *workspace, const char *const *permits)
{
  g_autoptr(GPtrArray) items = pxw_workspace_list_untrusted(workspace);
  for (guint i = items->len; i-- > 0;) {
    g_autofree char *permit = make_permit(pxw_workspace_get_file_graph(workspace), items->pdata[i]);
    if (!g_strv_contains(permits, permit))
      g_ptr_array_remove_index(items, i);
  }
  if (items->len > 0)
    pxw_workspace_allow(workspace, items);
}

/* A file for each graph, so that editors do not write over each other's answers. */
static char *locate_permits(PxwWorkspace *workspace)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(workspace));
  if (!path)
    return NULL;
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
  return pxw_state_get_path("trust", name);
}

gboolean pxw_permits_remember(PxwWorkspace *workspace, GError **error)
{
  g_autofree char *path = locate_permits(workspace);
  if (!path)
    return TRUE;
  g_auto(GStrv) permits = pxw_permits_list(workspace);
  if (!*permits) {
    g_remove(path);
    return TRUE;
  }
  g_autofree char *text = g_strjoinv("\n", permits);
  return pxw_state_write(path, text, error);
}

void pxw_permits_recall(PxwWorkspace *workspace)
{
  PxwDocument *document = pxw_workspace_get_file_document(workspace);
  if (pxw_trust_is_installed_example(pxw_document_get_path(document)))
    pxw_workspace_allow_present_code(workspace);

  g_autofree char *path = locate_permits(workspace);
  g_autofree char *text = NULL;
  if (!path || !g_file_get_contents(path, &text, NULL, NULL))
    return;
  g_auto(GStrv) permits = g_strsplit(text, "\n", -1);
  pxw_permits_apply(workspace, (const char *const *)permits);
}
