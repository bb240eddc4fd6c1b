#include "cli/verify-nudge.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

#define NUDGE_NODE "nudge_like_rounding"

typedef struct {
  GString *text;   /* the graph's, with its wires led through the nudges */
  GString *nudges; /* their statements */
  GString *prefix; /* of their names, and of no name in the graph */
  guint count, round;
} Rewrite;

/* Returns the name of a new node that nudges `picture`. */
static char *add_nudge(Rewrite *self, const char *picture)
{
  char *name = g_strdup_printf("%s%u", self->prefix->str, ++self->count);
  g_string_append_printf(self->nudges, "\n%s = " NUDGE_NODE "(%s, seed=%u, direction=%d)", name,
                         picture, self->count * 64 + self->round / 2, self->round % 2 ? -1 : 1);
  return name;
}

static int compare_last_first(gconstpointer a, gconstpointer b)
{
  guint first = (*(const PxwExpr *const *)a)->span.start;
  guint second = (*(const PxwExpr *const *)b)->span.start;
  return (first < second) - (first > second);
}

static void nudge_wires(Rewrite *self, const PxwGraph *graph)
{
  const GPtrArray *nodes = pxw_graph_get_scope(graph)->ordered;
  g_autoptr(GPtrArray) wires = g_ptr_array_new();
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    for (guint k = 0; node->type && k < node->type->inputs->len; k++)
      if (node->inputs[k])
        g_ptr_array_add(wires, (gpointer)node->inputs[k]);
  }

  g_ptr_array_sort(wires, compare_last_first);
  for (guint i = 0; i < wires->len; i++) {
    PxwSpan span = ((const PxwExpr *)wires->pdata[i])->span;
    g_autofree char *picture = g_strndup(self->text->str + span.start, span.end - span.start);
    g_autofree char *name = add_nudge(self, picture);
    g_string_erase(self->text, span.start, span.end - span.start);
    g_string_insert(self->text, span.start, name);
  }
}

PxwResult *pxw_render_nudged(PxwEngine *engine, const PxwRequest *request, guint round,
                             GError **error)
{
  const PxwDocument *original = pxw_graph_get_document(request->graph);
  g_autoptr(GString) text = g_string_new(pxw_document_get_text(original));
  g_autoptr(GString) nudges = g_string_new(NULL);
  g_autoptr(GString) prefix = g_string_new("nudged");
  while (strstr(text->str, prefix->str))
    g_string_append_c(prefix, '_');
  Rewrite rewrite = {text, nudges, prefix, .round = round};
  nudge_wires(&rewrite, request->graph);

  /* No wire leads from a node that is asked for directly. */
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autofree PxwEngineOutput *outputs =
      g_memdup2(request->outputs, request->n_outputs * sizeof *outputs);
  for (guint i = 0; i < request->n_outputs; i++) {
    const PxwNode *node = pxw_graph_find_node(request->graph, outputs[i].node);
    if (node && node->type->kind == PXW_NODE_OUTPUT)
      continue;
    g_ptr_array_add(names, add_nudge(&rewrite, outputs[i].node));
    outputs[i].node = names->pdata[names->len - 1];
  }

  g_string_append(text, nudges->str);
  g_autoptr(PxwDocument) document = pxw_document_parse(text->str, pxw_document_get_path(original));
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  /* The graph did not call it, so nobody was asked to trust a node that shadows it. */
  const PxwNodeType *nudge = pxw_graph_find_type(graph, NUDGE_NODE);
  if (!nudge->builtin) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                _("'verify' needs the built-in node '%s'. Rename the one in %s."), NUDGE_NODE,
                nudge->origin);
    return NULL;
  }
  PxwRequest nudged = *request;
  nudged.graph = graph;
  nudged.outputs = outputs;
  return pxw_engine_render(engine, &nudged, error);
}
