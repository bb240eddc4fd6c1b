/* What is wrong at a place in a document, as the parser and the checker list it. */
#pragma once

#include "graph/expr.h"

typedef struct {
  PxwSpan span;
  char *statement; /* name of the top-level statement that holds it, or NULL */
  char *message;   /* the cause and the cure, without the position */
  /* It lies in a file that the graph names, and not in the graph's own text. */
  gboolean in_other_file;
  gboolean placed; /* it lies in a node file, and `message` starts with its place there */
} PxwProblem;

/* An array that owns its PxwProblems. */
GPtrArray *pxw_problems_new(void);
/* Copies the strings, and returns the new problem. A message loses its middle if it is very long.
 */
PxwProblem *pxw_problems_add(GPtrArray *problems, PxwSpan span, const char *statement,
                             const char *message);
/* Into file order. Those at one place keep theirs. */
void pxw_problems_sort(GPtrArray *problems);
