#include "player/preview-tape.h"

#include "media/path.h"
#include "media/sink.h"
#include "player/job-binding.h"

struct PxwTape {
  PxwEngine *engine;
  PxwSink *sink;
  PxwSourceInfo main;
  GHashTable *read_files;

  gint64 n_frames, end_time;
  gint64 offset;   /* from the moments' time to the tape's */
  guint run, take; /* of the last moment */
};

static void protect_source(GHashTable *files, const char *path)
{
  pxw_path_add_identity(files, path);
  g_autoptr(PxwSequence) sequence = pxw_sequence_parse(path);
  g_autoptr(GArray) frames = sequence ? pxw_sequence_list(sequence) : NULL;
  for (guint i = 0; frames && i < frames->len; i++)
    pxw_path_add_identity(files, g_array_index(frames, PxwSequenceFile, i).path);
}

static GHashTable *list_read_files(const PxwScene *scene)
{
  GHashTable *files = pxw_job_list_graph_files(scene->graph);
  for (guint i = 0; i < scene->inputs->len; i++) {
    const PxwSceneInput *input = scene->inputs->pdata[i];
    g_autofree char *local = g_filename_from_uri(input->source, NULL, NULL);
    g_autofree char *path = pxw_path_resolve(input->folder, local ? local : input->source);
    protect_source(files, path);
  }
  return files;
}

static gboolean open_sink(PxwTape *self, const char *target, const PxwMoment *first, gboolean live,
                          GError **error)
{
  self->main = first->main;
  self->read_files = list_read_files(first->scene);
  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(first, first->scene);
  PxwRequest request = pxw_moment_make_request(first, first->scene, inputs,
                                               &(PxwEngineOutput){.node = first->scene->node});
  PxwSinkOptions options = {
      .rate = self->main.rate,
      .main = &self->main,
      .quality = PXW_DEFAULT_QUALITY,
      .inputs = self->read_files,
      .live = live,
  };
  if (pxw_request_describe(&request, &options.image, error))
    self->sink = pxw_sink_open(target, &options, error);
  return self->sink != NULL;
}

PxwTape *pxw_tape_open(const char *target, const char *device, const PxwMoment *first,
                       GError **error)
{
  g_autoptr(PxwTape) self = g_new0(PxwTape, 1);
  if (!open_sink(self, target, first, TRUE, error))
    return NULL;
  g_autoptr(PxwDevice) opened = pxw_device_open_choice(device, error);
  self->engine = opened ? pxw_engine_new(opened, PXW_ENGINE_FUSED, error) : NULL;
  return self->engine ? g_steal_pointer(&self) : NULL;
}

void pxw_tape_free(PxwTape *self)
{
  g_clear_pointer(&self->sink, pxw_sink_free);
  g_clear_pointer(&self->engine, pxw_engine_free);
  g_hash_table_unref(self->read_files);
  g_free(self);
}

static void follow_cuts(PxwTape *self, const PxwMoment *moment)
{
  if (moment->take != self->take)
    pxw_engine_forget_past(self->engine);
  if (moment->take != self->take || moment->run != self->run)
    self->offset = self->end_time - moment->tick->time;
  self->take = moment->take;
  self->run = moment->run;
}

static gboolean add_frame(PxwTape *self, PxwEngine *engine, const PxwMoment *moment, GError **error)
{
  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(moment, moment->scene);
  PxwEngineOutput output = {.node = moment->scene->node,
                            .format = *pxw_sink_get_format(self->sink)};
  PxwRequest request = pxw_moment_make_request(moment, moment->scene, inputs, &output);
  g_autoptr(PxwResult) result = pxw_engine_render(engine, &request, error);
  if (!result)
    return FALSE;

  PxwSample sample = {
      .picture = result->outputs[0],
      .index = self->n_frames,
      .time = moment->tick->time + self->offset,
      .duration = moment->tick->duration,
  };
  if (!pxw_sink_write(self->sink, &sample, NULL, error))
    return FALSE;
  self->n_frames++;
  self->end_time = sample.time + sample.duration;
  return TRUE;
}

gboolean pxw_tape_write(PxwTape *self, const PxwMoment *moment, GError **error)
{
  follow_cuts(self, moment);
  if (!add_frame(self, self->engine, moment, error))
    return FALSE;
  /* From here on, a rewire must not leave a hole while its kernels are built. */
  pxw_engine_set_mode(self->engine, PXW_ENGINE_TWO_TIERS);
  return TRUE;
}

double pxw_tape_get_length(const PxwTape *self)
{
  return (double)self->end_time / PXW_SECOND;
}

gboolean pxw_tape_finish(PxwTape *self, GError **error)
{
  return self->n_frames == 0 ||
         (pxw_sink_finish(self->sink, FALSE, NULL, error) && pxw_sink_commit(self->sink, error));
}

gboolean pxw_tape_save_frame(PxwEngine *engine, const PxwMoment *moment, const char *path,
                             GError **error)
{
  g_autoptr(PxwTape) self = g_new0(PxwTape, 1);
  g_autofree char *target = pxw_sink_name_file(path);
  pxw_engine_set_mode(engine, PXW_ENGINE_FUSED);
  return open_sink(self, target, moment, FALSE, error) && add_frame(self, engine, moment, error) &&
         pxw_tape_finish(self, error);
}
