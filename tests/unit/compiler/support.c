#include "support.h"

const PxwTarget cpu_target = {.max_group_size = 4096, .local_memory = 1 << 20, .vector_lanes = 8};
const PxwTarget gpu_target = {
    .gpu_shape = TRUE, .max_group_size = 1024, .local_memory = 48 << 10, .vector_lanes = 1};

void check_contains(const char *text, const char *part, gboolean wanted, const char *place)
{
  if ((strstr(text, part) != NULL) != wanted)
    g_test_fail_printf("%s: expected %s<%s> in <%s>", place, wanted ? "" : "no ", part, text);
}

PxwCompiled *try_compile_graph(PxwGraph *graph, Setting setting, GError **error)
{
  PxwFormat format;
  g_assert_true(pxw_format_from_name(setting.format ? setting.format : "rgbx8", &format));
  g_autoptr(GPtrArray) sources = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  g_autoptr(GPtrArray) sinks = pxw_graph_list_nodes(graph, PXW_NODE_OUTPUT);
  g_autofree PxwCompileInput *inputs = g_new(PxwCompileInput, sources->len);
  g_autofree PxwCompileOutput *outputs = g_new(PxwCompileOutput, sinks->len);
  for (guint i = 0; i < sources->len; i++)
    inputs[i] = (PxwCompileInput){((const PxwNode *)sources->pdata[i])->statement->name, format,
                                  setting.width ? setting.width : 3840,
                                  setting.height ? setting.height : 2160};
  for (guint i = 0; i < sinks->len; i++)
    outputs[i] = (PxwCompileOutput){((const PxwNode *)sinks->pdata[i])->statement->name, format};

  const PxwCompileOptions options = {
      .target = setting.target ? *setting.target : cpu_target,
      .inputs = inputs,
      .n_inputs = sources->len,
      .outputs = outputs,
      .n_outputs = sinks->len,
      .no_fuse = setting.no_fuse,
      .openness = setting.openness,
      .listing = setting.listing,
      .dump = setting.dump,
  };
  return pxw_compile(graph, &options, error);
}

PxwGraph *make_graph(const char *statements)
{
  g_autofree char *text = g_strconcat("pixweld 1\nsrc = input()\n", statements, "\n", NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "t.weld");
  return pxw_graph_new(document);
}

PxwCompiled *compile(const char *statements, Setting setting)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwGraph) graph = make_graph(statements);
  pxw_graph_check(graph, &error);
  g_assert_no_error(error);
  PxwCompiled *compiled = try_compile_graph(graph, setting, &error);
  g_assert_no_error(error);
  return compiled;
}

guint count_kernels(const PxwCompiled *compiled)
{
  return pxw_compiled_get_kernels(compiled)->len;
}

const PxwKernelInfo *get_kernel(const PxwCompiled *compiled, guint index)
{
  g_assert_cmpuint(index, <, count_kernels(compiled));
  return pxw_compiled_get_kernels(compiled)->pdata[index];
}

void add_for_both_targets(const char *path, GTestDataFunc test)
{
  g_autofree char *cpu = g_strconcat(path, "/cpu", NULL), *gpu = g_strconcat(path, "/gpu", NULL);
  g_test_add_data_func(cpu, &cpu_target, test);
  g_test_add_data_func(gpu, &gpu_target, test);
}
