#include "catalog/c-source.h"

#include "catalog/c-lexer.h"

#include <glib/gi18n-lib.h>

typedef struct {
  PxwCSource *source;
  const PxwCToken *tokens;
  const PxwCTokenNote *notes;
  guint count;
} Reader;

static gboolean is(const Reader *reader, guint i, const char *text)
{
  return i < reader->count && g_str_equal(reader->tokens[i].text, text);
}

static gboolean is_name(const Reader *reader, guint i)
{
  return i < reader->count && reader->tokens[i].kind == PXW_C_NAME &&
         !is(reader, i, "__attribute__");
}

/* The token after `i`, stepping over a whole bracket or preprocessor line. */
static guint step(const Reader *reader, guint i)
{
  return reader->notes[i].last + 1;
}

static void add_name(const Reader *reader, PxwCDeclaration *declaration, guint i)
{
  g_ptr_array_add(declaration->names, (gpointer)reader->tokens[i].text);
}

/* The length in `[9]`, or 0 if the bracket at `open` holds anything else. */
static guint read_array_length(const Reader *reader, guint open)
{
  guint64 length = 0;
  if (is(reader, open + 2, "]"))
    g_ascii_string_to_unsigned(reader->tokens[open + 1].text, 10, 1, G_MAXUINT16, &length, NULL);
  return (guint)length;
}

static void read_parameter(const Reader *reader, guint first, guint end, GArray *parameters)
{
  PxwCParameter parameter = {.type = "", .name = "", .token = first};
  for (guint i = first; i < end; i = step(reader, i)) {
    if (is_name(reader, i) && !is(reader, i, "const") && !is(reader, i, "restrict")) {
      parameter.type = parameter.name;
      parameter.name = reader->tokens[i].text;
      parameter.token = i;
    } else if (is(reader, i, "*")) {
      parameter.pointer = TRUE;
    } else if (is(reader, i, "[")) {
      parameter.array_length = parameter.array_length ? 0 : read_array_length(reader, i);
      parameter.pointer |= parameter.array_length == 0;
    }
  }
  if (*parameter.name && !g_str_equal(parameter.name, "void"))
    g_array_append_val(parameters, parameter);
}

static void read_function(const Reader *reader, PxwCDeclaration *declaration, guint name)
{
  declaration->name_token = name;
  add_name(reader, declaration, name);

  guint first = name + 2, close = reader->notes[name + 1].last;
  for (guint i = first; i <= close; i = step(reader, i)) {
    if (i == close || is(reader, i, ",")) {
      read_parameter(reader, first, i, declaration->parameters);
      first = i + 1;
    }
  }
}

static void read_enumerators(const Reader *reader, PxwCDeclaration *declaration, guint open)
{
  gboolean expected = TRUE;
  for (guint i = open + 1; i < reader->notes[open].last; i = step(reader, i)) {
    if (expected && is_name(reader, i))
      add_name(reader, declaration, i);
    if (!reader->notes[i].directive)
      expected = is(reader, i, ",");
  }
}

static gboolean ends_declarator(const Reader *reader, guint i)
{
  return is(reader, i, ",") || is(reader, i, ";") || is(reader, i, "=") || is(reader, i, "[") ||
         is(reader, i, "__attribute__");
}

static void read_other_names(const Reader *reader, PxwCDeclaration *declaration)
{
  gboolean in_value = FALSE, in_enum = FALSE;
  for (guint i = declaration->first_token; i < declaration->end_token; i = step(reader, i)) {
    if (is(reader, i, "=") || is(reader, i, ",")) {
      in_value = is(reader, i, "=");
    } else if (in_value) {
      continue;
    } else if (is(reader, i, "enum") || is(reader, i, "struct") || is(reader, i, "union")) {
      in_enum = is(reader, i, "enum");
    } else if (in_enum && is(reader, i, "{")) {
      read_enumerators(reader, declaration, i);
    } else if (is_name(reader, i) && (is(reader, i + 1, "{") || ends_declarator(reader, i + 1))) {
      add_name(reader, declaration, i);
    }
  }
}

static void read_directive(const Reader *reader, PxwCDeclaration *declaration)
{
  guint first = declaration->first_token;
  declaration->kind = PXW_C_DIRECTIVE;
  declaration->end_token = step(reader, first);
  if (first + 2 < declaration->end_token && is(reader, first + 1, "define"))
    add_name(reader, declaration, first + 2);
}

/* Reads up to a semicolon or the end of a function's body; FALSE if the text ends first. */
static gboolean read_code(const Reader *reader, PxwCDeclaration *declaration)
{
  gboolean may_be_function = TRUE;
  guint name = G_MAXUINT;
  for (guint i = declaration->first_token; i < reader->count; i = step(reader, i)) {
    if (is(reader, i, "=") || is(reader, i, "typedef"))
      may_be_function = FALSE;
    else if (is_name(reader, i) && is(reader, i + 1, "("))
      name = i;

    gboolean function = may_be_function && name != G_MAXUINT;
    if (!is(reader, i, ";") && !(function && is(reader, i, "{")))
      continue;

    declaration->end_token = step(reader, i);
    if (function) {
      declaration->kind = is(reader, i, "{") ? PXW_C_FUNCTION : PXW_C_PROTOTYPE;
      read_function(reader, declaration, name);
    } else {
      declaration->kind = PXW_C_OTHER;
      read_other_names(reader, declaration);
    }
    return TRUE;
  }
  return FALSE;
}

static gboolean read_declarations(const Reader *reader, PxwSpan *fault, GError **error)
{
  GArray *declarations = reader->source->declarations;
  guint i = 0;
  while (i < reader->count) {
    if (is(reader, i, ";")) {
      i++;
      continue;
    }
    g_array_set_size(declarations, declarations->len + 1);
    PxwCDeclaration *declaration =
        &g_array_index(declarations, PxwCDeclaration, declarations->len - 1);
    declaration->names = g_ptr_array_new();
    declaration->parameters = g_array_new(FALSE, FALSE, sizeof(PxwCParameter));
    declaration->first_token = i;

    if (reader->notes[i].directive) {
      read_directive(reader, declaration);
    } else if (!read_code(reader, declaration)) {
      return pxw_c_fail(reader->tokens[i].start,
                        _("This declaration never ends. Add a ';' or a body in braces."), fault,
                        error);
    }
    declaration->start = reader->notes[i].comment_start;
    i = declaration->end_token;
    declaration->end = reader->tokens[i - 1].end;
  }
  return TRUE;
}

static void declaration_clear(gpointer data)
{
  PxwCDeclaration *declaration = data;
  g_ptr_array_unref(declaration->names);
  g_array_unref(declaration->parameters);
}

PxwCSource *pxw_c_source_parse(const char *text, PxwSpan *fault, GError **error)
{
  g_autoptr(PxwCSource) source = g_new0(PxwCSource, 1);
  source->text = g_strdup(text);
  source->tokens = g_array_new(FALSE, FALSE, sizeof(PxwCToken));
  source->declarations = g_array_new(FALSE, TRUE, sizeof(PxwCDeclaration));
  g_array_set_clear_func(source->declarations, declaration_clear);
  source->strings = g_string_chunk_new(1024);

  g_autoptr(GArray) notes = pxw_c_lex(source, fault, error);
  if (!notes)
    return NULL;
  Reader reader = {
      .source = source,
      .tokens = (const void *)source->tokens->data,
      .notes = (const void *)notes->data,
      .count = notes->len,
  };
  return read_declarations(&reader, fault, error) ? g_steal_pointer(&source) : NULL;
}

void pxw_c_source_free(PxwCSource *source)
{
  if (!source)
    return;
  g_free(source->text);
  g_array_unref(source->tokens);
  g_array_unref(source->declarations);
  g_string_chunk_free(source->strings);
  g_free(source);
}

const PxwCDeclaration *pxw_c_source_find(const PxwCSource *source, const char *name)
{
  for (guint i = source->declarations->len; i-- > 0;) {
    const PxwCDeclaration *declaration = &g_array_index(source->declarations, PxwCDeclaration, i);
    if (g_ptr_array_find_with_equal_func(declaration->names, name, g_str_equal, NULL))
      return declaration;
  }
  return NULL;
}

gboolean pxw_c_source_opens_directive(const PxwCSource *source, guint index)
{
  const PxwCToken *token = &g_array_index(source->tokens, PxwCToken, index);
  if (!g_str_equal(token->text, "#"))
    return FALSE;
  return index == 0 || (token[-1].line < token->line &&
                        !memchr(source->text + token[-1].end, '\\', token->start - token[-1].end));
}

gboolean pxw_c_source_mentions(const PxwCSource *source, const char *name)
{
  for (guint i = 0; i < source->tokens->len; i++)
    if (g_str_equal(g_array_index(source->tokens, PxwCToken, i).text, name))
      return TRUE;
  return FALSE;
}
