#include "cli/verify-inputs.h"

#include "cli/run-arguments.h"
#include "cli/verify-pixels.h"
#include "media/input-mode.h"
#include "media/source.h"

#include <glib/gi18n-lib.h>

/* Frames that no source gives a time are this far apart, in seconds, so that animation shows. */
#define TIME_STEP 0.7

struct PxwVerifyInputs {
  const PxwTrial *trial;
  PxwSource **sources; /* per input; NULL where it is made up */
  PxwEngineInput *inputs;
  PxwEngineOutput *outputs;
  PxwRequest request;
};

void pxw_verify_inputs_free(PxwVerifyInputs *self)
{
  for (guint i = 0; i < self->request.n_inputs; i++) {
    g_clear_pointer(&self->inputs[i].picture, pxw_picture_unref);
    g_clear_pointer(&self->sources[i], pxw_source_free);
  }
  g_free(self->sources);
  g_free(self->inputs);
  g_free(self->outputs);
  g_free(self);
}

static gboolean check_trust(const PxwTrial *trial, GHashTable *named, GError **error)
{
  g_autofree gpointer *inputs = g_hash_table_get_keys_as_array(named, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)inputs);
  g_strv_builder_addv(builder, (const char **)trial->outputs);
  g_auto(GStrv) unopened = g_strv_builder_end(builder);
  return pxw_cli_check_trust(trial->graph, &trial->options, (const char *const *)unopened, error);
}

/* `named` is the source from the command line, or NULL. */
static gboolean open_source(PxwVerifyInputs *self, guint index, const char *named, GError **error)
{
  const PxwGraph *graph = self->trial->graph;
  const PxwNode *node = pxw_graph_find_node(graph, self->inputs[index].node);
  const char *text = named ? named : pxw_graph_get_literal(graph, node, "source")->text;
  if (!*text)
    return TRUE;

  g_autofree char *folder =
      named ? NULL : g_path_get_dirname(pxw_document_get_path(pxw_graph_get_document(graph)));
  PxwSourceOptions options = {
      .folder = folder,
      .width = self->request.width,
      .height = self->request.height,
      .raw = pxw_graph_get_literal(graph, node, "raw")->number != 0,
  };
  pxw_input_mode_apply(pxw_input_get_mode(graph, node), &options);
  self->sources[index] = pxw_source_open(text, &options, NULL, error);
  return self->sources[index] != NULL;
}

/* What the main source is, if there is one; else NULL. */
static const PxwSourceInfo *get_main_info(const PxwVerifyInputs *self)
{
  const PxwNode *node = pxw_graph_get_main_input(self->trial->graph);
  for (guint i = 0; i < self->request.n_inputs; i++)
    if (self->sources[i] && g_str_equal(self->inputs[i].node, node->statement->name))
      return pxw_source_get_info(self->sources[i]);
  return NULL;
}

static void follow_main_source(PxwVerifyInputs *self)
{
  const PxwSourceInfo *info = get_main_info(self);
  PxwFormat format = info && !self->trial->format_given ? info->format : self->trial->format;
  format.gray = format.cosited_y = false;
  format.orientation = 0;
  for (guint i = 0; i < self->request.n_outputs; i++)
    self->outputs[i] = (PxwEngineOutput){self->trial->outputs[i],
                                         pxw_trial_get_output_format(self->trial, i, format)};
  if (info) {
    self->request.width = info->upright_width;
    self->request.height = info->upright_height;
  }
}

PxwVerifyInputs *pxw_verify_inputs_open(const PxwTrial *trial, char *const *sources, GError **error)
{
  g_autoptr(GHashTable) named = pxw_run_assign(trial->graph, PXW_NODE_INPUT, sources, error);
  if (!named)
    return NULL;
  pxw_run_assign_set_paths(trial->graph, PXW_NODE_INPUT, trial->options.sets, named);
  if (!check_trust(trial, named, error))
    return NULL;

  guint n_inputs = g_strv_length(trial->inputs), n_outputs = g_strv_length(trial->outputs);
  g_autoptr(PxwVerifyInputs) self = g_new0(PxwVerifyInputs, 1);
  self->trial = trial;
  self->sources = g_new0(PxwSource *, n_inputs);
  self->inputs = g_new0(PxwEngineInput, n_inputs);
  self->outputs = g_new0(PxwEngineOutput, n_outputs);
  self->request = (PxwRequest){
      .graph = trial->graph,
      .inputs = self->inputs,
      .n_inputs = n_inputs,
      .outputs = self->outputs,
      .n_outputs = n_outputs,
      .width = trial->options.width,
      .height = trial->options.height,
      .frame = -1,
  };
  for (guint i = 0; i < n_inputs; i++) {
    self->inputs[i].node = trial->inputs[i];
    if (!open_source(self, i, g_hash_table_lookup(named, trial->inputs[i]), error))
      return NULL;
  }
  follow_main_source(self);
  return g_steal_pointer(&self);
}

static gboolean advance(PxwVerifyInputs *self, guint index, GError **error)
{
  PxwRequest *request = &self->request;
  PxwPicture **picture = &self->inputs[index].picture;
  if (!self->sources[index]) {
    g_clear_pointer(picture, pxw_picture_unref);
    *picture = pxw_pattern_new(&self->trial->format, request->width, request->height, 0,
                               request->frame * request->n_inputs + index, error);
    return *picture != NULL;
  }

  g_autoptr(GError) fault = NULL;
  g_autoptr(PxwSample) sample = pxw_source_read(self->sources[index], NULL, &fault);
  if (fault) {
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  if (!sample)
    return *picture || pxw_fail_file(error, _("'%s' has no frames."),
                                     pxw_source_get_name(self->sources[index]));
  g_clear_pointer(picture, pxw_picture_unref);
  *picture = pxw_picture_ref(sample->picture);
  if (pxw_source_get_info(self->sources[index]) == get_main_info(self))
    request->time = (double)sample->time / PXW_SECOND;
  return TRUE;
}

const PxwRequest *pxw_verify_inputs_next(PxwVerifyInputs *self, GError **error)
{
  self->request.time = (double)++self->request.frame * TIME_STEP;
  for (guint i = 0; i < self->request.n_inputs; i++)
    if (!advance(self, i, error))
      return NULL;
  return &self->request;
}
