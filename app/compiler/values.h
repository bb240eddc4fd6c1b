/* Evaluates graph expressions at compile time, to terms and steps. */
#pragma once

#include "compiler/flow.h"

/* Exactly one of a number or list (`terms`), a string and a picture; a node may be none of them
 * and have only ports. */
typedef struct PxwValue {
  const PxwTerm *terms;
  guint n_terms;
  const char *text;
  PxwStep *step;
  GHashTable *ports; /* of a node with several outputs: name -> PxwValue */
  /* Of a choice that a kernel takes as data: comparisons with it must not look constant. */
  const char *const *choices;
} PxwValue;

typedef struct PxwEnvironment {
  PxwFlow *flow;
  GHashTable *values; /* name -> PxwValue */
  const struct PxwEnvironment *outer;
} PxwEnvironment;

PxwEnvironment *pxw_environment_new(PxwFlow *flow, const PxwEnvironment *outer);
PxwEnvironment *pxw_environment_copy(const PxwEnvironment *environment);
void pxw_environment_set(PxwEnvironment *environment, const char *name, PxwValue value);
/* The name must be set in `environment` itself. */
PxwValue pxw_environment_get(const PxwEnvironment *environment, const char *name);

PxwValue pxw_value_of_term(PxwFlow *flow, PxwTerm term);
/* Whether it can change from frame to frame. */
gboolean pxw_value_varies(const PxwFlow *flow, PxwValue value);

/* The expression must have passed the graph's checks, and its names must be set. */
PxwValue pxw_evaluate(const PxwEnvironment *environment, const PxwExpr *expr);
PxwTerm pxw_evaluate_number(const PxwEnvironment *environment, const PxwExpr *expr);
/* Whether `condition`, which may be NULL, is true in every frame. */
gboolean pxw_surely_holds(const PxwEnvironment *scope, const PxwExpr *condition);

/* Makes a value fit a parameter: clamped, rounded, a color given its alpha, a choice its index.
 * The error's message has no position. */
gboolean pxw_value_conform(PxwFlow *flow, const PxwParam *param, PxwValue *value, GError **error);
/* `value`, but with that of `fallback` wherever a measurement turns out empty (NaN). */
PxwValue pxw_value_unless_empty(const PxwEnvironment *environment, PxwValue value,
                                const PxwExpr *fallback);
