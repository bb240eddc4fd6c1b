#include "engine/library.h"

#include "catalog/catalog.h"

/* One-node kernels are the same for any size. */
#define ANY_SIZE 256

/* A graph that calls `type` with its defaults, with the source on every input. */
static PxwGraph *make_graph(const PxwNodeType *type)
{
  g_autoptr(GString) text = g_string_new("pixweld 1\nsource = input()\n");
  g_string_append_printf(text, "node = %s(", type->name);
  for (guint i = 0; i < type->inputs->len; i++)
    g_string_append(text, i > 0 ? ", source" : "source");
  g_string_append(text, ")\n");
  g_autoptr(PxwDocument) document = pxw_document_parse(text->str, NULL);
  return pxw_graph_new(document);
}

static PxwCompiled *compile_alone(const PxwNodeType *type, PxwTarget target)
{
  g_autoptr(PxwGraph) graph = make_graph(type);
  PxwCompileInput input = {.node = "source", .width = ANY_SIZE, .height = ANY_SIZE};
  PxwCompileOutput output = {.node = "node"};
  PxwCompileOptions options = {
      .target = target,
      .inputs = &input,
      .n_inputs = 1,
      .outputs = &output,
      .n_outputs = 1,
      .no_fuse = TRUE,
  };
  return pxw_compile(graph, &options, NULL);
}

GPtrArray *pxw_library_list_recipes(PxwDevice *device)
{
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
  g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
  /* The internal types bring the steps that a group takes only at other values. */
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  for (guint i = 0; i < types->len; i++) {
    g_autoptr(PxwCompiled) compiled = compile_alone(types->pdata[i], pxw_device_get_target(device));
    if (!compiled)
      continue;
    g_autoptr(GPtrArray) recipes = pxw_recipes_from_plan(pxw_compiled_get_plan(compiled));
    for (guint j = 0; j < recipes->len; j++) {
      const char *source = pxw_recipe_get_source(recipes->pdata[j]);
      if (g_hash_table_contains(sources, source))
        continue;
      g_hash_table_add(sources, (gpointer)source);
      g_ptr_array_add(all, g_variant_ref(recipes->pdata[j]));
    }
  }
  return all;
}
