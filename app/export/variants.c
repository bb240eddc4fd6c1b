#include "export/variants.h"

#include "export/c-text.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

/* OpenCL 1.2 promises 32 KB of local memory. Most GPUs have more, which large filters can use. The
 * last target asks nothing of a device. */
static const struct {
  const char *name, *description;
  PxwTarget target;
} targets[] = {
    {"gpu", "a GPU", {TRUE, 256, 48 * 1024, 1}},
    {"small_gpu", "a GPU with under 48 KB of local memory", {TRUE, 256, 32 * 1024, 1}},
    {"cpu", "a CPU", {FALSE, 1, 0, 16}},
};

static void clear_variant(gpointer data)
{
  PxwExportVariant *variant = data;
  pxw_compiled_unref(variant->compiled);
  g_free(variant->label);
  g_free(variant->files);
}

static void clear_file(gpointer data)
{
  PxwKernelFile *file = data;
  g_free(file->name);
  g_free(file->text);
}

void pxw_variant_set_free(PxwVariantSet *set)
{
  g_hash_table_unref(set->file_numbers);
  g_array_unref(set->variants);
  g_array_unref(set->files);
  g_free(set);
}

static int add_file(PxwVariantSet *set, const PxwKernelInfo *kernel, guint target,
                    const PxwCompileOptions *options, gboolean opaque)
{
  gpointer known;
  if (g_hash_table_lookup_extended(set->file_numbers, kernel->source, NULL, &known))
    return GPOINTER_TO_INT(known);
  g_hash_table_insert(set->file_numbers, kernel->source, GUINT_TO_POINTER(set->files->len));

  gboolean general = options->openness == PXW_OPEN_GENERAL;
  g_autofree char *joined = g_strjoinv(", ", kernel->nodes), *nodes = pxw_c_comment_text(joined);
  PxwKernelFile file = {
      g_strdup_printf("kernels/%s/%s%s%s.cl", targets[target].name, kernel->name,
                      opaque ? "_opaque" : "", general ? "_general" : ""),
      g_strdup_printf("// Nodes: %s.\n// For %s, with %s frames%s.\n\n%s", nodes,
                      targets[target].description, opaque ? "RGBX or BGRX" : "RGBA or BGRA",
                      general ? ", when a size or a param rules out the faster kernels" : "",
                      kernel->source),
  };
  g_array_append_val(set->files, file);
  return (int)set->files->len - 1;
}

static gboolean check_libraries(const PxwGraph *graph, const PxwPlan *plan, GError **error)
{
  for (int i = 0; i < plan->n_launches; i++) {
    const PxwPlanHostPass *pass = plan->launches[i].host_pass;
    if (!pass)
      continue;
    const PxwDocument *document = pxw_graph_get_document(graph);
    const PxwStatement *statement = pxw_document_find(document, pass->node);
    g_autofree char *message =
        g_strdup_printf(_("'%s' (%s) cannot be exported as C, because it needs the library %s. "
                          "Replace the node, or export a bundle."),
                        pass->node, statement->type, pass->library);
    g_autofree char *placed = pxw_document_describe(document, statement->type_span, message);
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, placed);
    return FALSE;
  }
  return TRUE;
}

static gboolean add_variant(PxwVariantSet *set, PxwGraph *graph, guint target,
                            const PxwCompileOptions *options, gboolean opaque, GError **error)
{
  g_autoptr(PxwCompiled) compiled = pxw_compile(graph, options, error);
  if (!compiled || !check_libraries(graph, pxw_compiled_get_plan(compiled), error))
    return FALSE;
  int n_programs = pxw_compiled_get_plan(compiled)->n_programs;
  PxwExportVariant variant = {pxw_compiled_ref(compiled), options->target, opaque,
                              g_strconcat(targets[target].name, opaque ? "_opaque" : "",
                                          options->openness == PXW_OPEN_GENERAL ? "_general" : "",
                                          NULL),
                              g_new(int, n_programs)};

  /* Programs are numbered as kernels first use them. */
  const GPtrArray *kernels = pxw_compiled_get_kernels(compiled);
  int next = 0;
  for (guint i = 0; i < kernels->len; i++)
    if (((const PxwKernelInfo *)kernels->pdata[i])->program == next)
      variant.files[next++] = add_file(set, kernels->pdata[i], target, options, opaque);
  g_assert(next == n_programs);
  g_array_append_val(set->variants, variant);
  return TRUE;
}

static gboolean add_target(PxwVariantSet *set, PxwGraph *graph, guint target,
                           PxwCompileOptions options, gboolean opaque, GError **error)
{
  options.target = targets[target].target;
  options.openness = PXW_OPEN_FAST;
  if (!add_variant(set, graph, target, &options, opaque, error))
    return FALSE;
  const PxwExportVariant *fast =
      &g_array_index(set->variants, PxwExportVariant, set->variants->len - 1);
  options.openness = PXW_OPEN_GENERAL;
  return pxw_compiled_get_plan(fast->compiled)->n_guards == 0 ||
         add_variant(set, graph, target, &options, opaque, error);
}

static const char *name_at(const GPtrArray *nodes, guint index)
{
  return ((const PxwNode *)nodes->pdata[index])->statement->name;
}

static GPtrArray *list_inputs(const PxwGraph *graph)
{
  GPtrArray *inputs = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  guint main_input = 0;
  if (g_ptr_array_find(inputs, pxw_graph_get_main_input(graph), &main_input))
    g_ptr_array_insert(inputs, 0, g_ptr_array_steal_index(inputs, main_input));
  return inputs;
}

static gboolean add_format(PxwVariantSet *set, PxwGraph *graph, PxwCompileInput frame,
                           GError **error)
{
  g_autoptr(GPtrArray) sources = list_inputs(graph);
  g_autoptr(GPtrArray) pictures = pxw_graph_list_nodes(graph, PXW_NODE_OUTPUT);
  g_autoptr(GPtrArray) numbers = pxw_graph_list_nodes(graph, PXW_NODE_MEASURE);
  g_autofree PxwCompileInput *inputs = g_new(PxwCompileInput, sources->len);
  g_autofree PxwCompileOutput *outputs = g_new(PxwCompileOutput, pictures->len + numbers->len);
  for (guint i = 0; i < sources->len; i++)
    inputs[i] = (PxwCompileInput){name_at(sources, i), frame.format, frame.width, frame.height};
  for (guint i = 0; i < pictures->len; i++)
    outputs[i] = (PxwCompileOutput){name_at(pictures, i), frame.format};
  for (guint i = 0; i < numbers->len; i++)
    outputs[pictures->len + i] = (PxwCompileOutput){name_at(numbers, i), {PXW_LAYOUT_RGBAF}};
  set->n_numbers = numbers->len;

  const PxwCompileOptions options = {.inputs = inputs,
                                     .n_inputs = sources->len,
                                     .outputs = outputs,
                                     .n_outputs = pictures->len + numbers->len,
                                     .width = frame.width,
                                     .height = frame.height,
                                     .listing = PXW_LISTING_PORTABLE};
  if (options.n_outputs == 0) {
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_USAGE,
                        _("The graph has no output. Add a line such as: out = output(NODE)"));
    return FALSE;
  }
  for (guint target = 0; target < G_N_ELEMENTS(targets); target++)
    if (!add_target(set, graph, target, options, frame.format.opaque, error))
      return FALSE;
  return TRUE;
}

PxwVariantSet *pxw_variant_set_new(PxwGraph *graph, int width, int height, GError **error)
{
  g_autoptr(PxwVariantSet) set = g_new0(PxwVariantSet, 1);
  set->variants = g_array_new(FALSE, FALSE, sizeof(PxwExportVariant));
  set->files = g_array_new(FALSE, FALSE, sizeof(PxwKernelFile));
  set->file_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  g_array_set_clear_func(set->variants, clear_variant);
  g_array_set_clear_func(set->files, clear_file);
  for (int opaque = 0; opaque < 2; opaque++) {
    PxwCompileInput frame = {NULL, {PXW_LAYOUT_BGRA8, .opaque = opaque}, width, height};
    if (!add_format(set, graph, frame, error))
      return NULL;
  }
  return g_steal_pointer(&set);
}
