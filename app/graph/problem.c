#include "graph/problem.h"

#include <string.h>

/* Each of many statements can quote one huge string, through a `param`. */
#define MAX_MESSAGE_BYTES 4096

static void free_problem(gpointer data)
{
  PxwProblem *problem = data;
  g_free(problem->statement);
  g_free(problem->message);
  g_free(problem);
}

GPtrArray *pxw_problems_new(void)
{
  return g_ptr_array_new_with_free_func(free_problem);
}

static char *make_showable(const char *message)
{
  gsize length = strlen(message), half = MAX_MESSAGE_BYTES / 2;
  if (length <= MAX_MESSAGE_BYTES)
    return g_utf8_make_valid(message, -1);
  g_autofree char *start = g_utf8_make_valid(message, (gssize)half);
  g_autofree char *end = g_utf8_make_valid(message + length - half, -1);
  return g_strconcat(start, "...", end, NULL);
}

PxwProblem *pxw_problems_add(GPtrArray *problems, PxwSpan span, const char *statement,
                             const char *message)
{
  PxwProblem *problem = g_new(PxwProblem, 1);
  *problem = (PxwProblem){span, g_strdup(statement), make_showable(message)};
  g_ptr_array_add(problems, problem);
  return problem;
}

static int compare_problems(gconstpointer a, gconstpointer b)
{
  guint first = (*(const PxwProblem *const *)a)->span.start;
  guint second = (*(const PxwProblem *const *)b)->span.start;
  return (first > second) - (first < second);
}

void pxw_problems_sort(GPtrArray *problems)
{
  g_ptr_array_sort(problems, compare_problems);
}
