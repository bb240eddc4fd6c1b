#include "player/preview-glance.h"

#define THUMBNAIL_SIDE 192
#define GENERATOR_SIDE 1920
#define PATCH_SIDE 64

static const PxwFormat byte_format = {.layout = PXW_LAYOUT_RGBA8};
static const PxwFormat wire_format = {.layout = PXW_LAYOUT_RGBAF};

/* A request, and the arrays that it points to. */
typedef struct {
  PxwRequest request;
  PxwEngineInput *inputs;
  PxwEngineOutput *outputs;
} Glance;

static void clear_glance(Glance *glance)
{
  g_free(glance->inputs);
  g_free(glance->outputs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Glance, clear_glance)

static Glance make_glance(const PxwMoment *moment, char *const *nodes, guint n_nodes,
                          const PxwFormat *format)
{
  Glance glance = {.inputs = pxw_moment_list_inputs(moment, moment->scene),
                   .outputs = g_new(PxwEngineOutput, n_nodes)};
  for (guint i = 0; i < n_nodes; i++)
    glance.outputs[i] = (PxwEngineOutput){.node = nodes[i], .format = *format};
  glance.request = pxw_moment_make_request(moment, moment->scene, glance.inputs, glance.outputs);
  glance.request.n_outputs = n_nodes;
  return glance;
}

static PxwResult *render(PxwEngine *engine, const Glance *glance)
{
  g_autoptr(GError) error = NULL;
  pxw_engine_set_mode(engine, PXW_ENGINE_UNFUSED);
  PxwResult *result = pxw_engine_render(engine, &glance->request, &error);
  if (!result)
    g_debug("A view cannot be drawn: %s", error->message);
  return result;
}

PxwPixels *pxw_glance_scope(PxwEngine *engine, const PxwMoment *moment, const char *type,
                            int reduction)
{
  g_auto(Glance) glance = make_glance(moment, &moment->scene->node, 1, &byte_format);
  glance.request.reduction = reduction;
  glance.request.finish.type = type;
  g_autoptr(PxwResult) result = render(engine, &glance);
  return result ? pxw_pixels_new(result->outputs[0]) : NULL;
}

GPtrArray *pxw_glance_list_nodes(const PxwScene *scene)
{
  const GPtrArray *ordered = pxw_graph_get_scope(scene->graph)->ordered;
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < ordered->len; i++) {
    const PxwNode *node = ordered->pdata[i];
    if (!node->broken && pxw_node_gives_image(node) && node->type->kind != PXW_NODE_MEASURE)
      g_ptr_array_add(names, node->statement->name);
  }
  return names;
}

static int choose_thumbnail_reduction(const PxwTick *tick)
{
  const PxwFrame *main = tick->n_pictures > 0 ? pxw_picture_get_frame(tick->pictures[0]) : NULL;
  int side = main ? MAX(main->width, main->height) : GENERATOR_SIDE;
  return (side - 1) / THUMBNAIL_SIDE + 1;
}

/* One node that fails must not cost the others their pictures, so a failed lot is halved. */
static void add_thumbnails(PxwEngine *engine, const PxwMoment *moment, char *const *nodes,
                           guint n_nodes, GHashTable *thumbnails)
{
  g_auto(Glance) glance = make_glance(moment, nodes, n_nodes, &byte_format);
  glance.request.reduction = choose_thumbnail_reduction(moment->tick);
  g_autoptr(PxwResult) result = render(engine, &glance);
  for (guint i = 0; result && i < n_nodes; i++)
    g_hash_table_insert(thumbnails, g_strdup(nodes[i]), pxw_pixels_new(result->outputs[i]));
  if (result || n_nodes == 1)
    return;
  guint half = n_nodes / 2;
  add_thumbnails(engine, moment, nodes, half, thumbnails);
  add_thumbnails(engine, moment, nodes + half, n_nodes - half, thumbnails);
}

GHashTable *pxw_glance_thumbnails(PxwEngine *engine, const PxwMoment *moment, GPtrArray *nodes)
{
  GHashTable *thumbnails =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)pxw_pixels_unref);
  if (nodes->len > 0)
    add_thumbnails(engine, moment, (char **)nodes->pdata, nodes->len, thumbnails);
  for (guint i = nodes->len; i-- > 0;)
    if (!g_hash_table_contains(thumbnails, nodes->pdata[i]))
      g_ptr_array_remove_index(nodes, i);
  return thumbnails;
}

struct PxwPatch {
  int left, top;
  PxwScene *scene;
  GPtrArray *nodes;    /* borrowed from the scene */
  PxwImageInfo *infos; /* of their whole pictures */
  PxwResult *result;
};

/* The viewed node comes last, under the name of the port that is viewed. */
static GPtrArray *list_probed_nodes(const PxwScene *scene)
{
  g_autofree char *viewed = pxw_scene_strip_port(scene->node);
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(needed, viewed);
  pxw_graph_add_needed_names(scene->graph, needed);
  g_hash_table_remove(needed, viewed);

  GPtrArray *nodes = pxw_glance_list_nodes(scene);
  for (guint i = nodes->len; i-- > 0;)
    if (!g_hash_table_contains(needed, nodes->pdata[i]))
      g_ptr_array_remove_index(nodes, i);
  g_ptr_array_add(nodes, scene->node);
  return nodes;
}

PxwPatch *pxw_glance_patch(PxwEngine *engine, const PxwMoment *moment, int x, int y)
{
  PxwPatch *patch = g_new0(PxwPatch, 1);
  patch->left = x - x % PATCH_SIDE;
  patch->top = y - y % PATCH_SIDE;
  patch->scene = pxw_scene_ref(moment->scene);
  patch->nodes = list_probed_nodes(moment->scene);
  patch->infos = g_new(PxwImageInfo, patch->nodes->len);

  g_auto(Glance) glance =
      make_glance(moment, (char **)patch->nodes->pdata, patch->nodes->len, &wire_format);
  if (pxw_request_describe(&glance.request, patch->infos, NULL)) {
    glance.request.finish =
        (PxwFinish){"cut_anywhere", 4, {patch->left, patch->top, PATCH_SIDE, PATCH_SIDE}};
    patch->result = render(engine, &glance);
  }
  if (!patch->result)
    g_clear_pointer(&patch, pxw_patch_free);
  return patch;
}

void pxw_patch_free(PxwPatch *patch)
{
  g_clear_pointer(&patch->result, pxw_result_free);
  g_free(patch->infos);
  g_ptr_array_unref(patch->nodes);
  pxw_scene_unref(patch->scene);
  g_free(patch);
}

gboolean pxw_patch_holds(const PxwPatch *patch, int x, int y)
{
  return x - x % PATCH_SIDE == patch->left && y - y % PATCH_SIDE == patch->top;
}

PxwProbe *pxw_patch_probe(const PxwPatch *patch, int x, int y)
{
  PxwProbe *probe = pxw_probe_new(x, y);
  for (guint i = 0; i < patch->nodes->len; i++) {
    PxwProbeValue value = {.node = g_strdup(patch->nodes->pdata[i]),
                           .inside = x < patch->infos[i].width && y < patch->infos[i].height};
    const PxwFrame *frame = pxw_picture_get_frame(patch->result->outputs[i]);
    const char *row = (const char *)frame->planes[0] + (y - patch->top) * frame->strides[0];
    memcpy(value.rgba, row + (x - patch->left) * sizeof value.rgba, sizeof value.rgba);
    g_array_append_val(probe->values, value);
  }
  return probe;
}
