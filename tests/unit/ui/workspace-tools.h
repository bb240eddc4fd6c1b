/* What the tests of the editor's model share. */
#pragma once

#include "model/workspace.h"

#define SELECT(workspace, ...)                                                                     \
  pxw_workspace_select_names(workspace, (const char *[]){__VA_ARGS__, NULL})

static inline void keep_message(PxwWorkspace *workspace, const char *message)
{
  g_object_set_data_full(G_OBJECT(workspace), "message", g_strdup(message), g_free);
}

/* `path` may be NULL. */
static inline PxwWorkspace *open_text(const char *text, const char *path)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(text, path);
  PxwWorkspace *workspace = pxw_workspace_new();
  pxw_workspace_replace(workspace, document, NULL);
  g_signal_connect(workspace, "message", G_CALLBACK(keep_message), NULL);
  keep_message(workspace, "");
  return workspace;
}

/* The last thing that a workspace from open_text() has told the user, or "". */
static inline const char *message_of(PxwWorkspace *workspace)
{
  return g_object_get_data(G_OBJECT(workspace), "message");
}

static inline const char *text_of(PxwWorkspace *workspace)
{
  return pxw_document_get_text(pxw_workspace_get_file_document(workspace));
}

static inline guint count_untrusted(PxwWorkspace *workspace)
{
  g_autoptr(GPtrArray) items = pxw_workspace_list_untrusted(workspace);
  return items->len;
}

static inline void assert_sound(const PxwGraph *graph)
{
  g_autoptr(GError) error = NULL;
  pxw_graph_check(graph, &error);
  g_assert_no_error(error);
}
