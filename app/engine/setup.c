#include "engine/setup.h"

struct PxwSetup {
  PxwGraph *graph;
  GStringChunk *names;
  PxwCompileInput *inputs;
  PxwCompileOutput *outputs;
  PxwCompileOptions options; /* without the target */
};

PxwSetup *pxw_setup_new(const PxwRequest *request)
{
  PxwSetup *setup = g_new(PxwSetup, 1);
  setup->graph = pxw_graph_ref(request->graph);
  setup->names = g_string_chunk_new(0);
  setup->inputs = g_new(PxwCompileInput, request->n_inputs);
  setup->outputs = g_new(PxwCompileOutput, request->n_outputs);
  for (guint i = 0; i < request->n_inputs; i++) {
    const PxwFrame *frame = pxw_picture_get_frame(request->inputs[i].picture);
    const char *node = g_string_chunk_insert(setup->names, request->inputs[i].node);
    setup->inputs[i] = (PxwCompileInput){node, frame->format, frame->width, frame->height};
  }
  for (guint i = 0; i < request->n_outputs; i++) {
    const char *node = g_string_chunk_insert(setup->names, request->outputs[i].node);
    setup->outputs[i] = (PxwCompileOutput){node, request->outputs[i].format};
  }
  setup->options = (PxwCompileOptions){
      .inputs = setup->inputs,
      .n_inputs = request->n_inputs,
      .outputs = setup->outputs,
      .n_outputs = request->n_outputs,
      .width = request->width,
      .height = request->height,
      .sizes_vary = request->sizes_vary,
      .reduction = request->reduction,
      .finish = request->finish,
  };
  return setup;
}

void pxw_setup_free(PxwSetup *setup)
{
  pxw_graph_unref(setup->graph);
  g_string_chunk_free(setup->names);
  g_free(setup->inputs);
  g_free(setup->outputs);
  g_free(setup);
}

PxwGraph *pxw_setup_get_graph(const PxwSetup *setup)
{
  return setup->graph;
}

void pxw_setup_place_band(PxwSetup *setup, int top, int full_height)
{
  setup->options.band_top = top;
  setup->options.full_height = full_height;
}

static gboolean input_matches(const PxwCompileInput *known, const PxwEngineInput *input)
{
  const PxwFrame *frame = pxw_picture_get_frame(input->picture);
  return g_str_equal(known->node, input->node) && known->width == frame->width &&
         known->height == frame->height && pxw_format_equal(&known->format, &frame->format);
}

static gboolean finish_matches(const PxwFinish *a, const PxwFinish *b)
{
  gboolean same = g_strcmp0(a->type, b->type) == 0 && a->n_values == b->n_values;
  for (guint i = 0; same && i < a->n_values; i++)
    same = a->values[i] == b->values[i];
  return same;
}

gboolean pxw_setup_matches(const PxwSetup *setup, const PxwRequest *request)
{
  const PxwCompileOptions *known = &setup->options;
  if (setup->graph != request->graph || known->n_inputs != request->n_inputs ||
      known->n_outputs != request->n_outputs || known->width != request->width ||
      known->height != request->height || known->sizes_vary != request->sizes_vary ||
      known->reduction != request->reduction || !finish_matches(&known->finish, &request->finish))
    return FALSE;
  for (guint i = 0; i < known->n_inputs; i++)
    if (!input_matches(&known->inputs[i], &request->inputs[i]))
      return FALSE;
  for (guint i = 0; i < known->n_outputs; i++)
    if (!g_str_equal(known->outputs[i].node, request->outputs[i].node) ||
        !pxw_format_equal(&known->outputs[i].format, &request->outputs[i].format))
      return FALSE;
  return TRUE;
}

PxwCompiled *pxw_setup_compile(const PxwSetup *setup, PxwTarget target, gboolean fuse,
                               GError **error)
{
  PxwCompileOptions options = setup->options;
  options.target = target;
  options.no_fuse = !fuse;
  return pxw_compile(setup->graph, &options, error);
}

gboolean pxw_request_describe(const PxwRequest *request, PxwImageInfo *infos, GError **error)
{
  g_autoptr(PxwSetup) setup = pxw_setup_new(request);
  return pxw_compile_describe(setup->graph, &setup->options, infos, error);
}
