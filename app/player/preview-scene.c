#include "player/preview-scene.h"

#include <glib/gi18n-lib.h>

#include "catalog/trust.h"
#include "graph/error.h"
#include "media/source.h"

#define FALLBACK_SOURCE "test"

gboolean pxw_node_gives_image(const PxwNode *node)
{
  if (!node || !node->type)
    return FALSE;
  if (node->type->kind == PXW_NODE_OUTPUT)
    return node->inputs[0] != NULL;
  const GArray *outputs = node->type->outputs;
  return outputs->len > 0 && !g_array_index(outputs, PxwOutput, 0).number;
}

static const char *find_default_node(PxwGraph *graph)
{
  const GPtrArray *statements = pxw_document_get_statements(pxw_graph_get_document(graph));
  const char *last = NULL;
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind != PXW_STATEMENT_NODE)
      continue;
    const PxwNode *node = pxw_graph_find_node(graph, statement->name);
    if (!pxw_node_gives_image(node))
      continue;
    if (node->type->kind == PXW_NODE_OUTPUT)
      return statement->name;
    if (!last || node->type->kind != PXW_NODE_MEASURE)
      last = statement->name;
  }
  return last;
}

char *pxw_scene_strip_port(const char *name)
{
  return g_strndup(name, strcspn(name, "."));
}

static const char *choose_node(PxwGraph *graph, const char *wish, GError **error)
{
  g_autofree char *wished_node = wish ? pxw_scene_strip_port(wish) : NULL;
  if (wished_node && pxw_graph_find_node(graph, wished_node))
    return wish;
  const char *node = find_default_node(graph);
  if (!node && pxw_graph_check(graph, error))
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH,
                        _("There is no picture yet. Add an input or a generator."));
  return node;
}

static gboolean get_flag(const PxwGraph *graph, const PxwNode *node, const char *param)
{
  const PxwExpr *value = pxw_graph_get_literal(graph, node, param);
  return value && value->number != 0;
}

static const char *find_override(const PxwGraph *graph, const PxwNode *node, GHashTable *overrides)
{
  const char *source = g_hash_table_lookup(overrides, node->statement->name);
  if (!source && node == pxw_graph_get_main_input(graph))
    return g_hash_table_lookup(overrides, PXW_SCENE_MAIN_INPUT);
  return source;
}

static PxwSceneInput *new_input(const PxwGraph *graph, const PxwNode *node, const char *override)
{
  PxwSceneInput *input = g_new0(PxwSceneInput, 1);
  input->node = g_strdup(node->statement->name);
  input->raw = get_flag(graph, node, "raw");
  input->loop = get_flag(graph, node, "loop");
  input->mode = pxw_input_get_mode(graph, node);
  const PxwExpr *written = pxw_graph_get_literal(graph, node, "source");
  if (override || !written || !written->text || !*written->text) {
    input->source = g_strdup(override ? override : FALLBACK_SOURCE);
    return input;
  }
  input->source = g_strdup(written->text);
  const char *path = pxw_document_get_path(pxw_graph_get_document(graph));
  if (path && pxw_source_classify(input->source) == PXW_ORIGIN_FILE &&
      !g_path_is_absolute(input->source))
    input->folder = g_path_get_dirname(path);
  return input;
}

static void free_input(gpointer data)
{
  PxwSceneInput *input = data;
  g_free(input->node);
  g_free(input->source);
  g_free(input->folder);
  g_free(input);
}

/* Also drops from `untrusted` the inputs whose own source stays closed. */
static void list_inputs(PxwScene *scene, GHashTable *overrides, GPtrArray *untrusted)
{
  g_autofree char *shown = pxw_scene_strip_port(scene->node);
  g_autofree char *second = scene->second_node ? pxw_scene_strip_port(scene->second_node) : NULL;
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(needed, shown);
  if (second)
    g_hash_table_add(needed, second);
  pxw_graph_add_needed_names(scene->graph, needed);
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(scene->graph, PXW_NODE_INPUT);
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    const char *override = find_override(scene->graph, node, overrides);
    gboolean is_main = node == pxw_graph_get_main_input(scene->graph);
    gboolean used =
        !node->broken && (is_main || g_hash_table_contains(needed, node->statement->name));
    if (used)
      g_ptr_array_insert(scene->inputs, is_main ? 0 : -1, new_input(scene->graph, node, override));
    if (!used || override)
      pxw_trust_drop(untrusted, node->statement->name);
  }
}

static gboolean check_trust(const GPtrArray *untrusted, GError **error)
{
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint i = 0; i < untrusted->len; i++) {
    const PxwTrustItem *item = untrusted->pdata[i];
    if (item->kind != PXW_TRUST_TARGET) /* a preview writes nothing */
      g_string_append_printf(lines, "\n%s", item->description);
  }
  if (lines->len > 0)
    g_set_error(error, PXW_ERROR, PXW_ERROR_UNTRUSTED, "%s%s",
                _("This graph plays only once you trust it:"), lines->str);
  return lines->len == 0;
}

PxwScene *pxw_scene_new(PxwGraph *graph, const char *node, const char *second_node,
                        GHashTable *overrides, gboolean trusted, GError **error)
{
  const char *shown = choose_node(graph, node, error);
  if (!shown)
    return NULL;
  g_autoptr(PxwScene) scene = g_atomic_rc_box_new0(PxwScene);
  scene->graph = pxw_graph_ref(graph);
  scene->node = g_strdup(shown);
  scene->second_node = g_strdup(second_node);
  scene->inputs = g_ptr_array_new_with_free_func(free_input);
  g_autoptr(GPtrArray) untrusted = pxw_trust_list(graph, NULL);
  list_inputs(scene, overrides, untrusted);
  return trusted || check_trust(untrusted, error) ? g_steal_pointer(&scene) : NULL;
}

PxwScene *pxw_scene_ref(PxwScene *scene)
{
  return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data)
{
  PxwScene *scene = data;
  pxw_graph_unref(scene->graph);
  g_free(scene->node);
  g_free(scene->second_node);
  g_ptr_array_unref(scene->inputs);
}

void pxw_scene_unref(PxwScene *scene)
{
  g_atomic_rc_box_release_full(scene, clear_scene);
}

gboolean pxw_scene_may_be_live(const PxwScene *scene)
{
  for (guint i = 0; i < scene->inputs->len; i++)
    if (pxw_source_may_be_live(((const PxwSceneInput *)scene->inputs->pdata[i])->source))
      return TRUE;
  return FALSE;
}

gboolean pxw_scene_input_same_source(const PxwSceneInput *a, const PxwSceneInput *b)
{
  return g_str_equal(a->source, b->source) && g_strcmp0(a->folder, b->folder) == 0 &&
         a->raw == b->raw && pxw_input_mode_equal(a->mode, b->mode);
}

gboolean pxw_scene_same_sources(const PxwScene *a, const PxwScene *b)
{
  if (!a || !b)
    return a == b;
  if (a->inputs->len != b->inputs->len)
    return FALSE;
  for (guint i = 0; i < a->inputs->len; i++) {
    const PxwSceneInput *first = a->inputs->pdata[i], *second = b->inputs->pdata[i];
    if (!pxw_scene_input_same_source(first, second) || first->loop != second->loop)
      return FALSE;
  }
  return TRUE;
}
