#include "compiler/dialect.h"

#include "compiler/library.h"
#include "compiler/node-code.h"

#define IS_ONE_OF(word, ...) g_strv_contains((const char *const[]){__VA_ARGS__, NULL}, word)

/* OpenCL has C's sqrtf() and its kin without the f. */
static const char *without_float_suffix(PxwWriter *writer, const char *word)
{
  static const char names[] =
      " acosf asinf atanf atan2f cbrtf ceilf copysignf cosf coshf erff expf exp2f fabsf floorf fmaf"
      " fmaxf fminf fmodf hypotf logf log10f log2f powf rintf roundf sinf sinhf sqrtf tanf tanhf"
      " truncf ";
  gboolean known = strstr(names, pxw_writer_printf(writer, " %s ", word)) != NULL;
  return known ? pxw_writer_printf(writer, "%.*s", (int)strlen(word) - 1, word) : word;
}

gboolean pxw_dialect_needs_constant_space(const PxwCSource *code,
                                          const PxwCDeclaration *declaration, guint index)
{
  const PxwCToken *tokens = &g_array_index(code->tokens, PxwCToken, 0);
  if (declaration->kind != PXW_C_OTHER || index > declaration->first_token + 1 ||
      !g_str_equal(tokens[index].text, "const"))
    return FALSE;
  for (guint i = declaration->first_token; i < declaration->end_token; i++)
    if (IS_ONE_OF(tokens[i].text, "typedef", "constant", "__constant"))
      return FALSE;
  return TRUE;
}

gboolean pxw_dialect_is_needless_static(const PxwCSource *code, guint index)
{
  return g_str_equal(pxw_token_text(code, index), "static") &&
         g_str_equal(pxw_token_text(code, index + 1), "const");
}

gboolean pxw_dialect_declares_keyword(const PxwCSource *code, guint index)
{
  if (!IS_ONE_OF(pxw_token_text(code, index), "kernel", "half", "local", "global", "constant",
                 "private") ||
      !pxw_token_is_reference(code, index))
    return FALSE;
  const char *next = pxw_token_text(code, index + 1);
  return IS_ONE_OF(next, "=", "[", ";", ",") ||
         (g_str_equal(next, ")") && IS_ONE_OF(pxw_token_text(code, index - 1), "int", "float"));
}

/* Whether an argument of the call at `index` is a whole number written out. */
static gboolean has_whole_argument(const PxwCSource *code, guint index)
{
  int depth = 1;
  for (guint i = index + 2; depth > 0 && i < code->tokens->len; i++) {
    const char *word = pxw_token_text(code, i);
    depth += g_str_equal(word, "(") - g_str_equal(word, ")");
    if (depth == 1 && word[strspn(word, G_CSET_DIGITS)] == '\0' &&
        IS_ONE_OF(pxw_token_text(code, i + 1), ",", ")"))
      return TRUE;
  }
  return FALSE;
}

/* Some of the library's plain_ forms are macros, which repeat their arguments or take no vectors.
 */
static gboolean suits_plain_form(const PxwCSource *code, guint index, const char *word)
{
  if (IS_ONE_OF(word, "min", "max", "clamp"))
    return has_whole_argument(code, index);
  return !g_str_equal(word, "abs") ||
         !(pxw_c_source_mentions(code, "int2") || pxw_c_source_mentions(code, "int3") ||
           pxw_c_source_mentions(code, "int4"));
}

const char *pxw_dialect_callee(PxwWriter *writer, const PxwNodeType *type, guint index,
                               gboolean scalar)
{
  const char *word = without_float_suffix(writer, pxw_token_text(type->code, index));
  if (!scalar)
    return word;
  const char *fast = pxw_writer_printf(writer, "fast_%s", word);
  const char *plain = pxw_writer_printf(writer, "plain_%s", word);
  gboolean has_plain = !type->builtin && pxw_library_defines(writer->gpu, plain) &&
                       suits_plain_form(type->code, index, word);
  /* On a GPU, the fast forms of these two are only other names for OpenCL's. */
  if (has_plain && writer->gpu && IS_ONE_OF(word, "fmin", "fmax"))
    return plain;
  return pxw_library_defines(writer->gpu, fast) ? fast : has_plain ? plain : word;
}
