#include "compiler/node-code.h"

static const struct {
  const char *name;
  double operations, reads;
} known_calls[] = {
    {"near", 3, 1},
    {"fetch", 10, 1},
    {"fetch_row", 3, 1},
    {"sample", 80, 4},
    {"rgba", 0},
    {"power", 24},
    {"srgb_to_linear", 28},
    {"linear_to_srgb", 28},
    {"pow", 30},
    {"exp", 14},
    {"exp2", 14},
    {"log", 16},
    {"log2", 16},
    {"sin", 14},
    {"cos", 14},
    {"tan", 32},
    {"atan", 26},
    {"atan2", 26},
    {"asin", 32},
    {"acos", 32},
    {"tanh", 20},
    {"cbrt", 26},
    {"sqrt", 6},
    {"luma", 4},
    {"mix_pixels", 8},
    {"add_weighted", 3},
    {"unpremultiplied", 10},
};

static const PxwCToken *token_at(const PxwCSource *code, guint index)
{
  return &g_array_index(code->tokens, PxwCToken, index);
}

const char *pxw_token_text(const PxwCSource *code, guint index)
{
  return index < code->tokens->len ? token_at(code, index)->text : "";
}

gboolean pxw_token_is_reference(const PxwCSource *code, guint index)
{
  if (token_at(code, index)->kind != PXW_C_NAME)
    return FALSE;
  const char *before = index > 0 ? token_at(code, index - 1)->text : "";
  gboolean arrow =
      index > 1 && g_str_equal(before, ">") && g_str_equal(token_at(code, index - 2)->text, "-");
  return !g_str_equal(before, ".") && !arrow;
}

gboolean pxw_token_is_call(const PxwCSource *code, guint index)
{
  return pxw_token_is_reference(code, index) && index + 1 < code->tokens->len &&
         g_str_equal(token_at(code, index + 1)->text, "(");
}

static void add_outside_call(const char *name, PxwCodeFacts *facts)
{
  for (guint i = 0; i < G_N_ELEMENTS(known_calls); i++) {
    if (g_str_equal(name, known_calls[i].name)) {
      facts->operations += known_calls[i].operations;
      facts->reads += known_calls[i].reads;
      return;
    }
  }
  facts->operations += 1;
}

/* `known` holds the facts of the functions before this one. */
static PxwCodeFacts survey(const PxwCSource *code, const PxwCDeclaration *function,
                           GHashTable *known)
{
  PxwCodeFacts facts = {0};
  for (guint i = function->name_token + 1; i < function->end_token; i++) {
    const PxwCToken *token = token_at(code, i);
    const PxwCodeFacts *helper = NULL;
    if (token->kind == PXW_C_SYMBOL) {
      /* Most multiplications fuse with an addition. */
      facts.operations += strchr("+-*<>?", token->text[0]) ? 0.6 : token->text[0] == '/' ? 4 : 0;
    } else if (g_str_equal(token->text, "for") || g_str_equal(token->text, "while")) {
      facts.loops = TRUE;
    } else if (pxw_token_is_call(code, i) && (helper = g_hash_table_lookup(known, token->text))) {
      facts.operations += helper->operations;
      facts.reads += helper->reads;
      facts.loops |= helper->loops;
    } else if (pxw_token_is_call(code, i)) {
      add_outside_call(token->text, &facts);
    }
  }
  return facts;
}

PxwCodeFacts pxw_node_code_facts(const PxwNodeType *type)
{
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  const GArray *declarations = type->code->declarations;
  for (guint i = 0; i < declarations->len; i++) {
    const PxwCDeclaration *declaration = &g_array_index(declarations, PxwCDeclaration, i);
    if (declaration->kind == PXW_C_FUNCTION && declaration != type->function) {
      PxwCodeFacts facts = survey(type->code, declaration, known);
      g_hash_table_insert(known, declaration->names->pdata[0], g_memdup2(&facts, sizeof facts));
    }
  }
  return survey(type->code, type->function, known);
}

gboolean pxw_node_code_uses_vectors(const PxwCSource *code)
{
  static const char *const types[] = {"float2", "float3", "float4", "float8", "float16"};
  for (guint i = 0; i < G_N_ELEMENTS(types); i++)
    if (pxw_c_source_mentions(code, types[i]))
      return TRUE;
  return FALSE;
}

void pxw_node_code_collect(const PxwCSource *code, const PxwCDeclaration *root, GHashTable *used)
{
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  g_ptr_array_add(pending, (gpointer)root);
  while (pending->len > 0) {
    const PxwCDeclaration *declaration = g_ptr_array_remove_index(pending, pending->len - 1);
    if (!g_hash_table_add(used, (gpointer)declaration))
      continue;
    for (guint i = declaration->first_token; i < declaration->end_token; i++) {
      const PxwCDeclaration *other =
          pxw_token_is_reference(code, i) ? pxw_c_source_find(code, token_at(code, i)->text) : NULL;
      if (other)
        g_ptr_array_add(pending, (gpointer)other);
    }
  }
}
