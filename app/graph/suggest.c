#include "graph/suggest.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Longer names are not compared, which bounds the work. */
#define MAX_LENGTH 64
/* The shortest part of a name, such as "blur", that stands for the whole. */
#define MIN_PART_LENGTH 3

/* Insertions, deletions, substitutions and swaps of neighbors. */
static guint edit_distance(const char *a, const char *b)
{
  guint cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
  guint a_length = strlen(a), b_length = strlen(b), last = 0;

  for (guint i = 0; i <= a_length; i++)
    for (guint j = 0; j <= b_length; j++) {
      last = i + j;
      if (i > 0 && j > 0) {
        last = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
        last = MIN(last, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        last = MIN(last, cost[i - 2][j - 2] + 1);
      cost[i][j] = last;
    }
  return last;
}

/* Lower is nearer, and G_MAXUINT is too far. A slip of the keys beats a part of a name. */
static guint remoteness(const char *name, const char *candidate)
{
  gsize length = strlen(name), candidate_length = strlen(candidate);

  if (length > MAX_LENGTH || candidate_length > MAX_LENGTH)
    return G_MAXUINT;

  guint distance = edit_distance(name, candidate);
  if (distance <= (MAX(length, candidate_length) + 1) / 3)
    return distance;
  if (MIN(length, candidate_length) >= MIN_PART_LENGTH &&
      (strstr(candidate, name) || g_str_has_prefix(name, candidate)))
    return MAX_LENGTH + distance;
  return G_MAXUINT;
}

const char *pxw_suggest_nearest(const char *name, const char *const *candidates)
{
  g_autofree char *folded_name = g_ascii_strdown(name, MAX_LENGTH + 1);
  const char *nearest = NULL;
  guint least = G_MAXUINT;

  for (; *candidates; candidates++) {
    g_autofree char *folded = g_ascii_strdown(*candidates, -1);
    guint score = remoteness(folded_name, folded);

    if (score < least && !g_str_equal(name, *candidates)) {
      least = score;
      nearest = *candidates;
    }
  }
  return nearest;
}

char *pxw_suggest(const char *name, const char *const *candidates)
{
  const char *nearest = pxw_suggest_nearest(name, candidates);

  if (!nearest)
    return g_strdup("");
  if (g_ascii_strcasecmp(name, nearest) == 0)
    return g_strdup_printf(_(" Did you mean '%s'? Letter case matters."), nearest);
  return g_strdup_printf(_(" Did you mean '%s'?"), nearest);
}
