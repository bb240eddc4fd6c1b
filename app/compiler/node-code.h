/* What can be told of a node's C by looking at its tokens. */
#pragma once

#include "catalog/node-type.h"

/* For one call of the node's function, with its helpers, taking each loop once. */
typedef struct {
  double operations; /* roughly, arithmetic instructions */
  double reads;      /* pixels read through near(), fetch() and sample() */
  gboolean loops;
} PxwCodeFacts;

PxwCodeFacts pxw_node_code_facts(const PxwNodeType *type);

/* Whether it mentions float4 or its kin, with which a CPU cannot work on many pixels at once. */
gboolean pxw_node_code_uses_vectors(const PxwCSource *code);

/* Adds to `used` the declaration `root` and all those of `code` that it needs. */
void pxw_node_code_collect(const PxwCSource *code, const PxwCDeclaration *root, GHashTable *used);

/* "" past the end. */
const char *pxw_token_text(const PxwCSource *code, guint index);
/* Whether token `index` is a name of its own, and not the field of a struct. */
gboolean pxw_token_is_reference(const PxwCSource *code, guint index);
gboolean pxw_token_is_call(const PxwCSource *code, guint index);
