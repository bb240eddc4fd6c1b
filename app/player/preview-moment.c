#include "player/preview-moment.h"

PxwMoment *pxw_moment_copy(const PxwMoment *moment, PxwScene *scene)
{
  PxwMoment *copy = g_memdup2(moment, sizeof *moment);
  guint n_pictures = moment->tick->n_pictures;
  copy->scene = pxw_scene_ref(scene);
  copy->tick = g_memdup2(moment->tick, sizeof(PxwTick) + n_pictures * sizeof(PxwPicture *));
  for (guint i = 0; i < n_pictures; i++)
    pxw_picture_ref(copy->tick->pictures[i]);
  return copy;
}

void pxw_moment_free(PxwMoment *moment)
{
  pxw_tick_free(moment->tick);
  pxw_scene_unref(moment->scene);
  g_free(moment);
}

PxwEngineInput *pxw_moment_list_inputs(const PxwMoment *moment, const PxwScene *scene)
{
  const PxwTick *tick = moment->tick;
  PxwEngineInput *inputs = g_new0(PxwEngineInput, tick->n_pictures);
  for (guint i = 0; i < tick->n_pictures; i++) {
    const PxwSceneInput *input = scene->inputs->pdata[i];
    inputs[i] = (PxwEngineInput){.node = input->node, .picture = tick->pictures[i]};
  }
  return inputs;
}

PxwRequest pxw_moment_make_request(const PxwMoment *moment, const PxwScene *scene,
                                   const PxwEngineInput *inputs, const PxwEngineOutput *output)
{
  return (PxwRequest){
      .graph = scene->graph,
      .inputs = inputs,
      .n_inputs = moment->tick->n_pictures,
      .outputs = output,
      .n_outputs = 1,
      .time = (double)moment->tick->time / PXW_SECOND,
      .frame = moment->tick->index,
  };
}
