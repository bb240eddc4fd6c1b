/* What a preview is to show, worked out from a graph and the user's choices: which node, and which
 * sources feed it. Immutable, and safe to share between threads. Touches no file. */
#pragma once

#include "media/input-mode.h"

/* In a table of overrides, the key for the main input. No node has this name. */
#define PXW_SCENE_MAIN_INPUT ""

typedef struct {
  char *node;
  char *source;
  char *folder; /* what a relative `source` starts from, or NULL */
  gboolean raw, loop;
  PxwInputMode mode;
} PxwSceneInput;

typedef struct {
  PxwGraph *graph;
  char *node;
  char *second_node; /* or NULL */
  /* Of PxwSceneInput: the main input, then those that the two depend on, in file order. */
  GPtrArray *inputs;
} PxwScene;

/* `node` and `second_node` are as a preview takes them; `overrides` maps input nodes to sources.
 * Fails if there is nothing to show, or showing it needs a trust that is not given. */
PxwScene *pxw_scene_new(PxwGraph *graph, const char *node, const char *second_node,
                        GHashTable *overrides, gboolean trusted, GError **error);
PxwScene *pxw_scene_ref(PxwScene *scene);
void pxw_scene_unref(PxwScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwScene, pxw_scene_unref)

/* `node` may be NULL. */
gboolean pxw_node_gives_image(const PxwNode *node);
/* The node of "NODE" or "NODE.PORT". */
char *pxw_scene_strip_port(const char *name);

/* As pxw_source_may_be_live(), of any of its sources. */
gboolean pxw_scene_may_be_live(const PxwScene *scene);
/* Whether a source that was opened for one input serves the other too. */
gboolean pxw_scene_input_same_source(const PxwSceneInput *a, const PxwSceneInput *b);
/* Whether the same ticks serve both scenes. Either may be NULL. */
gboolean pxw_scene_same_sources(const PxwScene *a, const PxwScene *b);
