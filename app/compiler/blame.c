#include "compiler/blame.h"

#include "catalog/own-code.h"

#include <glib/gi18n-lib.h>

#define LABEL_PREFIX "own-node-"
#define LABEL_DIGITS 12

/* A node's code as the user wrote it, and as the driver saw it. */
typedef struct {
  const PxwNodeType *type;
  PxwCSource *copy;
  GArray *written, *copied; /* of PxwCToken: those that both have, so that they pair up */
} Pairing;

char *pxw_blame_label(const PxwNodeType *type)
{
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, type->code->text, -1);
  return g_strdup_printf(LABEL_PREFIX "%.*s", LABEL_DIGITS, sum);
}

static GArray *list_shared_tokens(const PxwCSource *code)
{
  static const char *const added_or_dropped[] = {"INLINE", "UNROLL", "UNROLL_FULLY",
                                                 "static", "inline", NULL};
  GArray *tokens = g_array_new(FALSE, FALSE, sizeof(PxwCToken));
  for (guint i = 0; i < code->tokens->len; i++) {
    const PxwCToken *token = &g_array_index(code->tokens, PxwCToken, i);
    if (!g_strv_contains(added_or_dropped, token->text))
      g_array_append_val(tokens, *token);
  }
  return tokens;
}

static void pairing_clear(Pairing *pairing)
{
  g_clear_pointer(&pairing->copy, pxw_c_source_free);
  g_clear_pointer(&pairing->written, g_array_unref);
  g_clear_pointer(&pairing->copied, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

/* Finds the first of the user's nodes that both `program` and `mention` have the label of. */
static gboolean pair(const PxwGraph *graph, const char *program, const char *mention,
                     Pairing *pairing)
{
  const GArray *uses = pxw_graph_get_own_uses(graph);
  for (guint i = 0; i < uses->len; i++) {
    const PxwNodeType *type = g_array_index(uses, PxwOwnUse, i).type;
    g_autofree char *label = type->code ? pxw_blame_label(type) : NULL;
    const char *start = label && strstr(mention, label) ? strstr(program, label) : NULL;
    if (!start)
      continue;
    start = strchr(start, '\n') + 1;
    g_autofree char *text = g_strndup(start, (gsize)(strstr(start, PXW_BLAME_END) - start));
    pairing->type = type;
    pairing->written = list_shared_tokens(type->code);
    pairing->copy = pxw_c_source_parse(text, NULL, NULL);
    pairing->copied = list_shared_tokens(pairing->copy ? pairing->copy : type->code);
    g_array_set_size(pairing->copied, MIN(pairing->copied->len, pairing->written->len));
    return TRUE;
  }
  return FALSE;
}

/* The driver's column counts bytes. One that is past a token's end asks for something after it. */
static PxwSpan find_span(const Pairing *pairing, guint line, guint column)
{
  const char *text = (pairing->copy ? pairing->copy : pairing->type->code)->text, *at = text;
  for (; line > 1 && *at; at++)
    line -= *at == '\n';
  guint offset = (guint)(at - text) + column - 1, index = 0;
  while (index + 1 < pairing->copied->len &&
         g_array_index(pairing->copied, PxwCToken, index + 1).start <= MAX(offset, 1))
    index++;
  /* What was added before the first token of a line belongs to that token. */
  if (index + 1 < pairing->copied->len &&
      g_array_index(pairing->copied, PxwCToken, index).start < (guint)(at - text))
    index++;
  const PxwCToken *written = &g_array_index(pairing->written, PxwCToken, index);
  gboolean after = offset >= g_array_index(pairing->copied, PxwCToken, index).end;
  return (PxwSpan){after ? written->end : written->start, written->end};
}

static gboolean restore_name(const GMatchInfo *match, GString *result, gpointer data)
{
  const Pairing *pairing = data;
  g_autofree char *word = g_match_info_fetch(match, 1);
  const char *name = word;
  /* The keyword that `const` may have become is also a word of the driver's sentences. */
  for (guint i = 0; i < pairing->copied->len && !g_str_equal(word, "constant"); i++)
    if (g_str_equal(word, g_array_index(pairing->copied, PxwCToken, i).text))
      name = g_array_index(pairing->written, PxwCToken, i).text;
  g_string_append(result, name);
  return FALSE;
}

/* Also drops what drivers add: PoCL's prefix for OpenCL's functions, and the usual address space.
 */
static char *restore_names(const Pairing *pairing, const char *message)
{
  g_autoptr(GRegex) words = g_regex_new("(?:__private )?(?:_cl_)?([A-Za-z_]\\w*)", 0, 0, NULL);
  return g_regex_replace_eval(words, message, -1, 0, 0, restore_name, (gpointer)pairing, NULL);
}

/* For what C allows and OpenCL does not, the driver's words do not say what to do. */
static char *add_advice(const char *message)
{
  static const struct {
    const char *sign, *advice;
  } cases[] = {
      {"is ambiguous", N_("Give all arguments one type, with (float) or (int).")},
      {"variable length array", N_("Give the array a fixed length: the most that it needs.")},
      {"must reside in constant", N_("Data outside a function cannot change. Add 'const'.")},
      {"changes address space",
       N_("A pointer to a table outside a function is written 'constant float *'.")},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    if (strstr(message, cases[i].sign))
      return g_strdup_printf("%s. %s", message, _(cases[i].advice));
  return g_strdup(message);
}

/* PoCL writes "error: PLACE: message", and others "PLACE: error: message". */
static GMatchInfo *match_first_error(const char *log)
{
  g_autoptr(GRegex) pattern = g_regex_new(
      "^(?=.*error)(?:(?:fatal )?error: )?(?:(.*?):(\\d+):(\\d+)(?: <Spelling=.*?>)?: )?"
      "(?:(?:fatal )?error: )?(.+)$",
      G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
  GMatchInfo *match = NULL;
  g_regex_match(pattern, log, 0, &match);
  return match;
}

static guint fetch_number(const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch(match, group);
  return (guint)g_ascii_strtoull(digits, NULL, 10);
}

/* NVIDIA's compiler ignores #line and counts the program's own lines. Makes `*line` count from the
 * last #line before it, and returns that directive, or NULL if there is none. */
static char *follow_line_directives(const char *program, guint *line)
{
  g_auto(GStrv) lines = g_strsplit(program, "\n", -1);
  for (guint i = *line <= g_strv_length(lines) ? *line : 0; i > 0; i--) {
    if (g_str_has_prefix(lines[i - 1], "#line 1 ")) {
      *line -= i;
      return g_strdup(lines[i - 1]);
    }
  }
  return NULL;
}

char *pxw_blame(const PxwGraph *graph, const char *program, const char *log)
{
  g_autoptr(GMatchInfo) match = match_first_error(log);
  if (!g_match_info_matches(match))
    return NULL;
  g_autofree char *file = g_match_info_fetch(match, 1);
  g_autofree char *said = g_match_info_fetch(match, 4);
  g_auto(Pairing) pairing = {0};
  guint line = fetch_number(match, 2);
  g_autofree char *directive =
      g_str_equal(file, "<kernel>") ? follow_line_directives(program, &line) : NULL;
  gboolean placed = pair(graph, program, directive ? directive : file, &pairing);
  /* A fault may only show where the node is called, or when the program is linked. */
  if (!placed && !pair(graph, program, program, &pairing))
    return NULL;

  const PxwNodeType *type = pairing.type;
  g_autofree char *restored = restore_names(&pairing, g_strchomp(said));
  g_autofree char *message = add_advice(restored);
  if (placed)
    return pxw_own_code_describe(type, find_span(&pairing, line, fetch_number(match, 3)), message);
  const PxwCToken *name = &g_array_index(type->code->tokens, PxwCToken, type->function->name_token);
  g_autofree char *general =
      g_strdup_printf(_("The kernel with '%s' in it cannot be built: %s"), type->name, message);
  return pxw_own_code_describe(type, (PxwSpan){name->start, name->end}, general);
}
