#include "catalog/own-code.h"

#include "catalog/node-file.h"
#include "graph/error.h"
#include "graph/literal.h"
#include "graph/text.h"

#include <glib/gi18n-lib.h>

#define MAX_CODE_KIB 256

static const PxwCToken *token_at(const PxwCSource *code, guint index)
{
  return &g_array_index(code->tokens, PxwCToken, index);
}

static PxwSpan token_span(const PxwCSource *code, guint index)
{
  return (PxwSpan){token_at(code, index)->start, token_at(code, index)->end};
}

static gboolean is_one_of(const PxwCSource *code, guint index, const char *const *words)
{
  return index < code->tokens->len && g_strv_contains(words, token_at(code, index)->text);
}
#define IS_ONE_OF(code, index, ...) is_one_of(code, index, (const char *const[]){__VA_ARGS__, NULL})

/* `word` is the token after the #. Counts the open #ifs in `depth`. */
static const char *judge_directive(const PxwCSource *code, guint word, guint *depth)
{
  if (IS_ONE_OF(code, word, "include"))
    return _("A node is one file, and math functions such as sqrt() are already there. Remove "
             "this '#include'.");
  if (IS_ONE_OF(code, word, "if", "ifdef", "ifndef")) {
    (*depth)++;
    return NULL;
  }
  if (IS_ONE_OF(code, word, "elif", "else", "endif")) {
    if (*depth == 0)
      return _("There is no '#if' for this to belong to.");
    *depth -= IS_ONE_OF(code, word, "endif");
    return NULL;
  }
  if (IS_ONE_OF(code, word, "define", "undef", "error", "warning") ||
      (IS_ONE_OF(code, word, "pragma") && (IS_ONE_OF(code, word + 1, "unroll", "nounroll") ||
                                           IS_ONE_OF(code, word + 2, "loop", "EXTENSION"))))
    return NULL;
  return _("A node shares its kernel with others, so it cannot use this directive. Remove it.");
}

static const char *check_directives(const PxwCSource *code, PxwSpan *span)
{
  guint depth = 0;
  for (guint i = 0; i < code->tokens->len; i++) {
    if (!pxw_c_source_opens_directive(code, i))
      continue;
    guint before = depth;
    const char *fault = judge_directive(code, i + 1, &depth);
    if (fault || before == 0)
      *span = token_span(code, i);
    if (fault)
      return fault;
  }
  return depth > 0 ? _("This is never closed. Add '#endif'.") : NULL;
}

/* The function that token `index` calls, if it is one of the file's helpers. */
static const PxwCDeclaration *find_callee(const PxwNodeType *type, guint index)
{
  const PxwCSource *code = type->code;
  const PxwCDeclaration *callee =
      IS_ONE_OF(code, index + 1, "(") ? pxw_c_source_find(code, token_at(code, index)->text) : NULL;
  return callee && callee != type->function && callee->kind == PXW_C_FUNCTION ? callee : NULL;
}

/* `open` has the functions that were entered, with a value while they have not been left. */
static gboolean find_recursion(const PxwNodeType *type, const PxwCDeclaration *function,
                               GHashTable *open, PxwSpan *span)
{
  g_hash_table_add(open, (gpointer)function);
  for (guint i = function->name_token + 1; i < function->end_token; i++) {
    const PxwCDeclaration *callee = find_callee(type, i);
    if (!callee)
      continue;
    *span = token_span(type->code, i);
    if (g_hash_table_lookup(open, callee) ||
        (!g_hash_table_contains(open, callee) && find_recursion(type, callee, open, span)))
      return TRUE;
  }
  g_hash_table_insert(open, (gpointer)function, NULL);
  return FALSE;
}

/* Whether some function is declared but never written. */
static gboolean find_bodiless(const PxwCSource *code, PxwSpan *span)
{
  g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = code->declarations->len; i-- > 0;) {
    const PxwCDeclaration *function = &g_array_index(code->declarations, PxwCDeclaration, i);
    if (function->kind == PXW_C_FUNCTION) {
      g_hash_table_add(written, function->names->pdata[0]);
    } else if (function->kind == PXW_C_PROTOTYPE &&
               !g_hash_table_contains(written, function->names->pdata[0])) {
      *span = token_span(code, function->name_token);
      return TRUE;
    }
  }
  return FALSE;
}

/* A driver lets a function run off its end, and gives garbage. A macro may hold the `return`. */
static gboolean may_return(const PxwNodeType *type)
{
  const GArray *declarations = type->code->declarations;
  for (guint i = 0; i < declarations->len; i++) {
    const PxwCDeclaration *part = &g_array_index(declarations, PxwCDeclaration, i);
    if (part != type->function && part->kind != PXW_C_DIRECTIVE)
      continue;
    for (guint k = part->first_token; k < part->end_token; k++)
      if (IS_ONE_OF(type->code, k, "return"))
        return TRUE;
  }
  return FALSE;
}

/* What is wrong with a type that has been read, or NULL. */
static const char *check(const PxwNodeType *type, PxwSpan *span)
{
  const char *fault = check_directives(type->code, span);
  if (fault)
    return fault;
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
  if (find_recursion(type, type->function, open, span))
    return _("A function cannot call itself on a GPU. Use a loop.");
  if (find_bodiless(type->code, span))
    return _("This function has no body further down. Write one, or remove this line.");
  *span = token_span(type->code, type->function->name_token);
  if (type->kind != PXW_NODE_REDUCTION && type->kind != pxw_node_type_find_form(type))
    return _("'@primitive' is for built-in nodes only. Remove it.");
  if (type->kind != PXW_NODE_PASS && !may_return(type))
    return _("This function gives no pixel. End it with 'return', as in 'return p;'.");
  for (guint i = 0; i < type->function->parameters->len; i++) {
    const PxwCParameter *parameter = &g_array_index(type->function->parameters, PxwCParameter, i);
    *span = token_span(type->code, parameter->token);
    if (g_str_equal(parameter->type, "Text"))
      return _("A kernel cannot read a Text. Use an int, with choices(...) in its '@param'.");
  }
  return NULL;
}

/* A failure's message has no place; `*span` is the place in `text`. */
static PxwNodeType *parse(const char *text, const char *origin, PxwSpan *span, GError **error)
{
  *span = (PxwSpan){0, 0};
  if (strlen(text) > (gsize)MAX_CODE_KIB * 1024) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("A node can have at most %d KiB of code. Pass long tables as parameters."),
                MAX_CODE_KIB);
    return NULL;
  }
  g_autoptr(PxwNodeType) type = pxw_node_file_parse(text, origin, span, error);
  const char *fault = type ? check(type, span) : NULL;
  if (!fault)
    return g_steal_pointer(&type);
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, fault);
  return NULL;
}

PxwNodeType *pxw_own_code_parse_file(const char *saved, const char *path, GError **error)
{
  g_autofree char *text = pxw_text_make_plain(pxw_text_skip_byte_order_mark(saved));
  PxwSpan span;
  g_autoptr(GError) fault = NULL;
  PxwNodeType *type = parse(text, path, &span, &fault);
  if (!type) {
    g_autofree char *message = pxw_describe_in_text(text, path, span, fault->message);
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, message);
  }
  return type;
}

/* Where a byte of a string's value is written. Escapes and line ends change the white space between
 * the two, so only the other characters are counted. */
static guint locate_in_literal(const char *host, PxwSpan literal, const char *value, guint offset)
{
  guint visible = 0;
  for (guint i = 0; i < offset; i++)
    visible += !g_ascii_isspace(value[i]);

  gboolean raw = g_str_has_prefix(host + literal.start, PXW_RAW_QUOTES);
  guint at = literal.start + (raw ? (guint)strlen(PXW_RAW_QUOTES) : 1);
  while (at + 1 < literal.end) {
    gboolean escape = !raw && host[at] == '\\';
    guint space = pxw_blank_length(host + at);
    gboolean blank =
        escape ? strchr("fnrtv", host[at + 1]) != NULL : space || g_ascii_isspace(host[at]);
    if (visible == 0 && (!blank || g_ascii_isspace(value[offset])))
      break;
    visible -= !blank;
    at += escape ? 2 : MAX(space, 1);
  }
  return at;
}

static PxwSpan span_in_host(const PxwDocument *host, PxwSpan literal, const char *value,
                            PxwSpan span)
{
  guint start = locate_in_literal(pxw_document_get_text(host), literal, value, span.start);
  return (PxwSpan){start, MIN(start + span.end - span.start, literal.end)};
}

PxwNodeType *pxw_own_code_parse_literal(const PxwExpr *literal, PxwDocument *host, PxwSpan *fault,
                                        GError **error)
{
  g_autofree char *text = pxw_text_make_plain(literal->text);
  PxwNodeType *type = parse(text, "", fault, error);
  if (host && type) {
    type->host = pxw_document_ref(host);
    type->host_span = literal->span;
  } else if (host) {
    *fault = span_in_host(host, literal->span, text, *fault);
  }
  return type;
}

char *pxw_own_code_describe(const PxwNodeType *type, PxwSpan span, const char *message)
{
  const char *text = type->code->text;
  if (!type->host)
    return pxw_describe_in_text(text, type->origin, span, message);
  return pxw_document_describe(type->host, span_in_host(type->host, type->host_span, text, span),
                               message);
}
