#include "compiler/emit-nodes.h"

#include "compiler/blame.h"
#include "compiler/dialect.h"
#include "compiler/node-code.h"
#include "compiler/node-loops.h"

/* Files do not know of each other, so every name in one gets the node's name before it. */
static const char *renamed(PxwWriter *writer, const PxwNodeType *type, const char *name)
{
  return pxw_writer_unique(writer, type, name,
                           pxw_writer_printf(writer, "%s_%s", type->name, name));
}

static const char *function_name(PxwWriter *writer, const PxwNodeType *type,
                                 const PxwCDeclaration *function)
{
  if (function == type->function)
    return pxw_writer_unique(writer, type, "", pxw_writer_printf(writer, "%s_node", type->name));
  return renamed(writer, type, function->names->pdata[0]);
}

const char *pxw_node_function_name(PxwWriter *writer, const PxwStep *step,
                                   const PxwCDeclaration *function)
{
  g_ptr_array_add(writer->called, (gpointer)step);
  return function_name(writer, step->type, function);
}

static const char *literal(PxwWriter *writer, const PxwSetting *setting, const char *type)
{
  double value = pxw_term_value(writer->flow->terms, setting->terms[0]);
  if (g_str_equal(type, "float"))
    return pxw_writer_float(writer, value);
  if (g_str_equal(type, "bool"))
    return value != 0 ? "true" : "false";
  return pxw_writer_printf(writer, "%d", value > G_MININT && value < G_MAXINT ? (int)value : 0);
}

const char *pxw_node_argument(PxwWriter *writer, const PxwStep *step,
                              const PxwCParameter *parameter)
{
  const PxwTable *table = pxw_step_find_table(step, parameter->name);
  const PxwSetting *setting = pxw_step_find_setting(step, parameter->name);
  if (table)
    return pxw_writer_table(writer, step, table);
  if (!setting)
    return NULL;
  if (setting->baked)
    return literal(writer, setting, parameter->type);
  return pxw_writer_number(writer, parameter->type,
                           pxw_writer_argument_name(writer, step, setting->name), setting->terms,
                           parameter->array_length);
}

/* A clock that the code does not read must not make the numbers change with every frame. */
static const char *clock_if_read(PxwWriter *writer, const PxwStep *step, const char *name,
                                 PxwFormulaOp op)
{
  if (!pxw_c_source_mentions(step->type->code, name))
    return "0.0f";
  PxwTerm clock = pxw_term_clock(writer->flow->terms, op);
  return pxw_writer_number(writer, "float", name, &clock, 0);
}

const char *pxw_node_here(PxwWriter *writer, const PxwStep *step, const char *x, const char *y)
{
  const PxwCompileOptions *options = writer->flow->options;
  const PxwStep *grid = step->kind == PXW_STEP_PASS ? writer->kernel->sized : step;
  const char *width = pxw_writer_width(writer, grid), *height = pxw_writer_height(writer, grid);
  if (options->full_height > 0 && !grid->enclosed) {
    y = pxw_writer_printf(
        writer, "%s + %s", y,
        pxw_writer_int(writer, "band_top",
                       pxw_term_constant(writer->flow->terms, options->band_top)));
    height = pxw_writer_int(writer, "full_height",
                            pxw_term_constant(writer->flow->terms, options->full_height));
  }
  const char *time = clock_if_read(writer, step, "time", PXW_FORMULA_TIME);
  const char *frame = clock_if_read(writer, step, "frame", PXW_FORMULA_FRAME);
  return pxw_writer_printf(writer, "here_at(%s, %s, %s, %s, %s, %s)", x, y, width, height, time,
                           frame);
}

typedef struct {
  PxwWriter *writer;
  const PxwNodeType *type;
  gboolean scalar;       /* no vector types */
  GHashTable *unrolled;  /* the declarations whose loops are */
  gboolean triangles;    /* even those whose length follows an outer loop */
  GHashTable *own_names; /* of its macros, and of variables that OpenCL would take for keywords */
} Copier;

/* The name that token `index` gives to a macro, if it opens a #define or an #undef; else NULL. */
static const char *find_macro(const PxwCSource *code, guint index)
{
  if (index + 2 >= code->tokens->len || !pxw_c_source_opens_directive(code, index))
    return NULL;
  const PxwCToken *word = &g_array_index(code->tokens, PxwCToken, index + 1);
  gboolean names = g_str_equal(word->text, "define") || g_str_equal(word->text, "undef");
  return names && word[1].kind == PXW_C_NAME ? word[1].text : NULL;
}

static const char *translate(const Copier *self, const PxwCDeclaration *declaration, guint index)
{
  PxwWriter *writer = self->writer;
  const PxwCSource *code = self->type->code;
  const char *word = g_array_index(code->tokens, PxwCToken, index).text;
  if (!pxw_token_is_reference(code, index) ||
      (index > 0 && pxw_c_source_opens_directive(code, index - 1)))
    return word;
  if (pxw_dialect_needs_constant_space(code, declaration, index))
    return "constant";
  if (declaration->kind == PXW_C_FUNCTION && pxw_dialect_is_needless_static(code, index))
    return "";
  if (declaration == self->type->function && index == declaration->name_token)
    return function_name(writer, self->type, declaration);
  if (declaration->kind != PXW_C_DIRECTIVE && index < declaration->name_token &&
      (g_str_equal(word, "static") || g_str_equal(word, "inline") || g_str_equal(word, "INLINE")))
    return "";

  /* The node's own name stays what OpenCL means by it, as in `clamp`. */
  const PxwCDeclaration *own = pxw_c_source_find(code, word);
  if ((own && own != self->type->function) || g_hash_table_contains(self->own_names, word))
    return renamed(writer, self->type, word);
  if (g_hash_table_contains(self->unrolled, declaration) &&
      pxw_token_opens_plain_loop(code, declaration, index)) {
    gboolean fully = self->triangles && pxw_loop_is_triangular(code, declaration, index);
    return pxw_writer_printf(writer, "%s %s", fully ? "UNROLL_FULLY" : "UNROLL", word);
  }
  return pxw_token_is_call(code, index)
             ? pxw_dialect_callee(writer, self->type, index, self->scalar)
             : word;
}

/* Copies the text from byte `at` to the end of `declaration`. */
static void copy_declaration(const Copier *self, const PxwCDeclaration *declaration, guint at,
                             GString *copy)
{
  const PxwCSource *code = self->type->code;
  for (guint i = declaration->first_token; i < declaration->end_token; i++) {
    const PxwCToken *token = &g_array_index(code->tokens, PxwCToken, i);
    g_string_append_len(copy, code->text + at, token->start - at);
    if (i == declaration->first_token &&
        (declaration->kind == PXW_C_FUNCTION || declaration->kind == PXW_C_PROTOTYPE))
      g_string_append(copy, "INLINE ");
    g_string_append(copy, translate(self, declaration, i));
    at = token->end;
  }
}

static void write_declarations(const Copier *self, PxwText *out)
{
  const GArray *declarations = self->type->code->declarations;
  for (guint i = 0; i < declarations->len; i++) {
    const PxwCDeclaration *declaration = &g_array_index(declarations, PxwCDeclaration, i);
    g_autoptr(GString) copy = g_string_new(NULL);
    copy_declaration(self, declaration, declaration->start, copy);
    pxw_text_verbatim(out, copy->str, copy->len);
    pxw_text_gap(out);
  }
}

/* Keeps the file's lines, so that the driver's complaints can be traced; see blame.h. */
static void write_traceable(const Copier *self, PxwText *out)
{
  const GArray *declarations = self->type->code->declarations;
  g_autofree char *label = pxw_blame_label(self->type);
  g_autoptr(GString) copy = g_string_new(NULL);
  g_string_printf(copy, "#line 1 \"%s\"\n", label);
  for (guint i = 0, at = 0; i < declarations->len; i++) {
    const PxwCDeclaration *declaration = &g_array_index(declarations, PxwCDeclaration, i);
    copy_declaration(self, declaration, at, copy);
    at = declaration->end;
  }
  g_string_append(copy, "\n\n" PXW_BLAME_END);
  pxw_text_verbatim(out, copy->str, copy->len);
}

/* `mode`'s choice "color-dodge" is MODE_COLOR_DODGE in the code. `ending` gets the #undefs. */
static void define_choices(PxwWriter *writer, const PxwNodeType *type, PxwText *out,
                           PxwText *ending)
{
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    for (guint k = 0; param->choices && param->choices[k]; k++) {
      g_autofree char *name =
          g_ascii_strup(pxw_writer_printf(writer, "%s_%s", param->name, param->choices[k]), -1);
      g_strcanon(name, G_CSET_A_2_Z G_CSET_DIGITS, '_');
      if (!pxw_c_source_mentions(type->code, name) || pxw_c_source_find(type->code, name))
        continue;
      pxw_text_line(out, "#define %s %u", name, k);
      pxw_text_line(ending, "#undef %s", name);
    }
  }
  pxw_text_gap(out);
  pxw_text_gap(ending);
}

static GHashTable *find_own_names(const PxwCSource *code)
{
  GHashTable *own_names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < code->tokens->len; i++)
    if (find_macro(code, i))
      g_hash_table_add(own_names, (gpointer)find_macro(code, i));
    else if (pxw_dialect_declares_keyword(code, i))
      g_hash_table_add(own_names, (gpointer)pxw_token_text(code, i));
  return own_names;
}

/* For all steps of the type of `step`, which share one copy. */
static void write_type(PxwWriter *writer, const PxwStep *step, PxwText *out)
{
  const PxwNodeType *type = step->type;
  gboolean unroll = TRUE, triangles = !writer->gpu;
  for (guint i = 0; i < writer->called->len; i++) {
    const PxwStep *other = writer->called->pdata[i];
    unroll &= other->type != type || other->unrolled;
    triangles &= other->type != type || other->small_window;
  }
  const PxwCSource *code = type->code;
  g_autoptr(GHashTable) per_pixel = g_hash_table_new(NULL, NULL);
  if (unroll)
    pxw_node_code_collect(code, type->function, per_pixel);
  g_autoptr(GHashTable) own_names = find_own_names(code);

  PxwText *ending = pxw_text_new(writer->arena);
  pxw_text_set_node(out, step->nodes->pdata[0]);
  pxw_text_set_node(ending, step->nodes->pdata[0]);
  pxw_writer_comment(writer, out, "The node %s.", type->name);
  define_choices(writer, type, out, ending);
  const Copier copier = {writer,    type,      !pxw_node_code_uses_vectors(code),
                         per_pixel, triangles, own_names};
  if (type->builtin || writer->listing != PXW_LISTING_NONE)
    write_declarations(&copier, out);
  else
    write_traceable(&copier, out);
  for (guint i = 0; i < code->tokens->len; i++)
    if (find_macro(code, i))
      pxw_text_line(out, "#undef %s", renamed(writer, type, find_macro(code, i)));
  pxw_text_append(out, ending);
}

void pxw_write_node_code(PxwWriter *writer, PxwText *out)
{
  const GPtrArray *called = writer->called;
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < called->len; i++) {
    const PxwStep *step = called->pdata[i];
    if (g_hash_table_add(written, (gpointer)step->type))
      write_type(writer, step, out);
  }
  pxw_text_set_node(out, NULL);
}
