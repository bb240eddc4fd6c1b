#include "catalog/search.h"

#include "catalog/translate.h"
#include "graph/suggest.h"

/* Shorter words are too near to too many others. */
#define MIN_TYPO_LENGTH 4

typedef enum {
  MATCH_NONE = 0,
  MATCH_TYPO = 1,
  MATCH_INSIDE = 3,
  MATCH_START = 8,
  MATCH_WHOLE = 10,
} Match;

/* How much a match counts, by where it is. */
enum {
  WEIGHT_HELP = 1,
  WEIGHT_CATEGORY = 3,
  WEIGHT_KEYWORD = 5,
  WEIGHT_TITLE = 8,
  WEIGHT_NAME = 9,
};

typedef struct {
  const PxwNodeType *type;
  int score;
} Hit;

static gboolean is_typo(const char *word, const char *meant)
{
  gsize length = strlen(word);
  if (length < MIN_TYPO_LENGTH)
    return FALSE;
  /* A word that is not finished yet is compared with as much of the other. */
  g_autofree char *begun = g_strndup(meant, length);
  const char *const candidates[] = {meant, length > MIN_TYPO_LENGTH ? begun : NULL, NULL};
  return pxw_suggest_nearest(word, candidates) != NULL;
}

static Match match_word(const char *word, const char *other, gboolean loosely)
{
  if (g_str_has_prefix(other, word))
    return g_str_equal(other, word) ? MATCH_WHOLE : MATCH_START;
  if (!loosely)
    return MATCH_NONE;
  if (strlen(word) > 2 && strstr(other, word))
    return MATCH_INSIDE;
  return is_typo(word, other) ? MATCH_TYPO : MATCH_NONE;
}

static int score_text(const char *word, const char *text, int weight)
{
  g_auto(GStrv) others = g_str_tokenize_and_fold(text, NULL, NULL);
  Match best = MATCH_NONE;
  for (char **other = others; *other; other++) {
    Match match = match_word(word, *other, weight > WEIGHT_CATEGORY);
    best = MAX(best, match);
  }
  return (int)best * weight;
}

static int score_word(const PxwNodeType *type, const char *word)
{
  g_autofree char *keywords = g_strjoinv(" ", type->keywords);
  const int scores[] = {
      score_text(word, type->name, WEIGHT_NAME),
      score_text(word, type->title, WEIGHT_TITLE),
      score_text(word, keywords, WEIGHT_KEYWORD),
      score_text(word, type->category, WEIGHT_CATEGORY),
      score_text(word, pxw_category_translate(type->category), WEIGHT_CATEGORY),
      score_text(word, type->help, WEIGHT_HELP),
  };
  int best = 0;
  for (guint i = 0; i < G_N_ELEMENTS(scores); i++)
    best = MAX(best, scores[i]);
  return best;
}

/* 0 if some word is not found. */
static int score_type(const PxwNodeType *type, GStrv words)
{
  g_autofree char *joined = g_strjoinv("_", words);
  int total = g_str_has_prefix(type->name, joined) ? MATCH_WHOLE * WEIGHT_NAME : 0;
  for (; *words; words++) {
    int score = score_word(type, *words);
    if (score == 0)
      return 0;
    total += score;
  }
  return total;
}

/* Of equal matches, the shorter name has less in it that was not asked for. */
static int compare_hits(gconstpointer a, gconstpointer b)
{
  const Hit *first = a, *second = b;
  if (first->score != second->score)
    return second->score - first->score;
  return (int)strlen(first->type->name) - (int)strlen(second->type->name);
}

GPtrArray *pxw_search_node_types(const GPtrArray *types, const char *query)
{
  g_autofree char *valid = g_utf8_make_valid(query, -1);
  g_auto(GStrv) words = g_str_tokenize_and_fold(valid, NULL, NULL);
  g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    Hit hit = {type, type->internal ? 0 : score_type(type, words)};
    if (hit.score > 0)
      g_array_append_val(hits, hit);
  }
  if (*words)
    g_array_sort(hits, compare_hits);

  GPtrArray *found = g_ptr_array_sized_new(hits->len);
  for (guint i = 0; i < hits->len; i++)
    g_ptr_array_add(found, (gpointer)g_array_index(hits, Hit, i).type);
  return found;
}
