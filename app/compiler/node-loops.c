#include "compiler/node-loops.h"

#include "compiler/node-code.h"

static gboolean is(const PxwCSource *code, guint index, const char *text)
{
  return g_str_equal(pxw_token_text(code, index), text);
}

/* The token after the parentheses that follow the keyword at `index`. */
static guint find_head_end(const PxwCSource *code, guint index)
{
  int depth = 0;
  do {
    index++;
    depth += is(code, index, "(") - is(code, index, ")");
  } while (depth > 0 && index < code->tokens->len);
  return index + 1;
}

static gboolean head_mentions(const PxwCSource *code, guint index, const char *name)
{
  guint end = find_head_end(code, index);
  for (guint i = index + 1; i < end; i++)
    if (is(code, i, name) && pxw_token_is_reference(code, i))
      return TRUE;
  return FALSE;
}

/* The name that a `for` at `index` first gives a value, or "". */
static const char *find_counter(const PxwCSource *code, guint index)
{
  guint end = is(code, index, "for") ? find_head_end(code, index) : index;
  for (guint i = index + 2; i < end && !is(code, i, ";"); i++)
    if (is(code, i + 1, "="))
      return pxw_token_text(code, i);
  return "";
}

static gboolean has_hint(const PxwCSource *code, guint index)
{
  static const char *const hints[] = {"UNROLL", "ROLLED", "pragma", "_Pragma", "opencl_unroll_hint",
                                      NULL};
  static const char *const statement_ends[] = {";", "{", "}", NULL};
  while (index-- > 0 && !g_strv_contains(statement_ends, pxw_token_text(code, index)))
    if (g_strv_contains(hints, pxw_token_text(code, index)))
      return TRUE;
  return FALSE;
}

gboolean pxw_token_opens_plain_loop(const PxwCSource *code, const PxwCDeclaration *declaration,
                                    guint index)
{
  /* The `while` that ends a `do` has no body, and in a macro may lack the semicolon too. */
  guint body = is(code, index, "while") ? find_head_end(code, index) : 0;
  gboolean opens_while = body > 0 && body < declaration->end_token && !is(code, body, ";");
  return (opens_while || is(code, index, "for") || is(code, index, "do")) && !has_hint(code, index);
}

gboolean pxw_loop_is_triangular(const PxwCSource *code, const PxwCDeclaration *function,
                                guint index)
{
  const char *own = find_counter(code, index);
  for (guint i = function->first_token; *own && i < index; i++) {
    const char *outer = find_counter(code, i);
    if (*outer && !g_str_equal(outer, own) && head_mentions(code, index, outer))
      return TRUE;
  }
  return FALSE;
}

gboolean pxw_loop_heads_mention(const PxwCSource *code, const char *name)
{
  for (guint i = 0; i < code->tokens->len; i++)
    if ((is(code, i, "for") || is(code, i, "while")) && head_mentions(code, i, name))
      return TRUE;
  return FALSE;
}
