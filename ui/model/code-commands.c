#include "model/code-commands.h"

#include "catalog/catalog.h"
#include "catalog/own-code.h"
#include "graph/edit.h"
#include "graph/literal.h"
#include "graph/text.h"
#include "model/commands.h"

#define RAW_QUOTES "\"\"\""

/* A raw string, which reads well in the file, unless that cannot hold the text. */
static char *spell(const char *text)
{
  g_autofree char *raw = g_strconcat(RAW_QUOTES, text, RAW_QUOTES, NULL);
  g_autoptr(PxwExpr) read = pxw_expr_parse_all(raw, NULL);
  gboolean exact = read && read->kind == PXW_EXPR_STRING && g_str_equal(read->text, text);
  return exact ? g_steal_pointer(&raw) : pxw_quote_string(text);
}

gboolean pxw_code_can_replace(const PxwGraph *graph, const char *node)
{
  const PxwNode *call = pxw_graph_find_node(graph, node);
  const PxwNodeType *type = call ? call->type : NULL;
  if (!type || !type->builtin || !type->code || call->repeat ||
      pxw_node_type_find_param(type, PXW_CODE_SOURCE) >= 0 ||
      pxw_node_type_find_input(type, PXW_CODE_SOURCE) >= 0 ||
      pxw_graph_find_type(graph, "code") != pxw_catalog_find("code"))
    return FALSE;
  PxwSpan fault;
  const PxwExpr literal = {.kind = PXW_EXPR_STRING, .text = type->code->text};
  g_autoptr(PxwNodeType) own = pxw_own_code_parse_literal(&literal, NULL, &fault, NULL);
  return own != NULL;
}

/* `source` becomes the first parameter, so the others can no longer go by their places. */
static void name_params(GString *text, const PxwNode *node)
{
  const GArray *arguments = node->statement->arguments;
  guint n_inputs = node->type->inputs->len;
  for (guint i = MIN(arguments->len, n_inputs + node->type->params->len); i-- > n_inputs;) {
    const PxwArgument *argument = &g_array_index(arguments, PxwArgument, i);
    if (argument->name)
      continue;
    g_string_insert_c(text, argument->span.start, '=');
    g_string_insert(text, argument->span.start,
                    g_array_index(node->type->params, PxwParam, i - n_inputs).name);
  }
}

/* Promises to the compiler would give wrong pixels once an edit breaks them, and an example and
 * keywords serve only the library. */
static char *drop_library_tags(const char *code)
{
  g_autoptr(GRegex) tags = g_regex_new(
      "^/// @(affine|keeps|makes|skips|opaque-if|example|keywords)\\b.*\\n(///   .*\\n)*",
      G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace_literal(tags, code, -1, 0, "", 0, NULL);
}

void pxw_command_edit_as_code(PxwWorkspace *workspace, const char *node)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  if (!pxw_code_can_replace(graph, node))
    return;
  const PxwNode *call = pxw_graph_find_node(graph, node);
  const PxwDocument *document = pxw_graph_get_document(graph);
  PxwSpan type = call->statement->type_span;

  g_autoptr(GString) text = g_string_new(pxw_document_get_text(document));
  name_params(text, call);
  g_string_insert(g_string_erase(text, type.start, type.end - type.start), type.start, "code");
  g_autoptr(PxwDocument) renamed = pxw_document_parse(text->str, pxw_document_get_path(document));

  g_autofree char *code = drop_library_tags(call->type->code->text);
  g_autofree char *source = spell(code);
  pxw_workspace_note_own_code(workspace, NULL, code);
  pxw_workspace_apply(
      workspace, pxw_edit_set_argument(renamed, node, PXW_CODE_SOURCE, G_MAXUINT, source), NULL);
}

const char *pxw_code_get_text(const PxwGraph *graph, const char *node)
{
  const PxwNode *call = pxw_graph_find_node(graph, node);
  if (!call || !pxw_outline_is_code(call, PXW_CODE_SOURCE))
    return NULL;
  const PxwExpr *source = pxw_node_get_value(call, PXW_CODE_SOURCE);
  if (!source)
    source = g_array_index(call->type->params, PxwParam, 0).fallback;
  gboolean is_text = source->kind == PXW_EXPR_STRING && g_utf8_validate(source->text, -1, NULL);
  return is_text ? source->text : NULL;
}

void pxw_command_set_code(PxwWorkspace *workspace, const char *node, const char *text)
{
  g_autofree char *source = spell(text);
  pxw_command_set_value(workspace, node, PXW_CODE_SOURCE, source, FALSE);
}

/* Where a place in the document lies in a string's value: what comes before it is read alone. */
static gboolean locate_in_string(const PxwDocument *document, PxwSpan string, guint place,
                                 guint *offset)
{
  if (place < string.start || place >= string.end)
    return FALSE;
  const char *start = pxw_document_get_text(document) + string.start;
  g_autofree char *head = g_strndup(start, place - string.start);
  g_autofree char *closed =
      g_strconcat(head, g_str_has_prefix(start, RAW_QUOTES) ? RAW_QUOTES : "\"", NULL);
  g_autoptr(PxwExpr) before = pxw_expr_parse_all(closed, NULL);
  *offset = before && before->text ? (guint)strlen(before->text) : 0;
  return TRUE;
}

/* Undoes pxw_document_describe(). NULL if the message is about another file. */
static char *split_message(const PxwDocument *document, const char *message, guint *place)
{
  g_auto(GStrv) parts = g_regex_split_simple("\\A.*?:(\\d+):(\\d+): (.*)", message, 0, 0);
  if (g_strv_length(parts) < 4)
    return NULL;
  const char *text = pxw_document_get_text(document), *at = pxw_text_skip_byte_order_mark(text);
  for (guint64 line = g_ascii_strtoull(parts[1], NULL, 10); line > 1 && *at; line--)
    at = text + pxw_next_line(text, (guint)(at - text));
  for (guint64 column = g_ascii_strtoull(parts[2], NULL, 10); column > 1 && *at; column--)
    at = g_utf8_find_next_char(at, NULL);
  *place = (guint)(at - text);

  g_autofree char *described = pxw_document_describe(document, (PxwSpan){*place, *place}, parts[3]);
  return strncmp(described, message, strcspn(message, "\n")) == 0 ? g_strdup(parts[3]) : NULL;
}

/* The driver speaks of the played graph, and of the first of several nodes with the same code. */
static char *find_build_fault(const PxwGraph *file, const char *code, const GError *error,
                              guint *offset)
{
  const PxwDocument *document = pxw_graph_get_document(file);
  guint place;
  g_autofree char *whole = g_utf8_make_valid(error->message, -1);
  g_autofree char *message = split_message(document, whole, &place);
  const GArray *uses = pxw_graph_get_own_uses(file);
  for (guint i = 0; message && i < uses->len; i++) {
    const PxwNodeType *type = g_array_index(uses, PxwOwnUse, i).type;
    if (type->host == document && g_str_equal(type->code->text, code) &&
        locate_in_string(document, type->host_span, place, offset))
      return g_steal_pointer(&message);
  }
  return NULL;
}

char *pxw_code_find_fault(PxwWorkspace *workspace, const char *node, const GError *build_error,
                          guint *offset)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNode *call = pxw_graph_find_node(graph, node);
  const PxwExpr *source = pxw_node_get_value(call, PXW_CODE_SOURCE);
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  for (guint i = 0; source && i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if (locate_in_string(pxw_graph_get_document(graph), source->span, problem->span.start, offset))
      return g_strdup(problem->message);
  }
  if (!build_error)
    return NULL;
  return find_build_fault(pxw_workspace_get_played_graph(workspace), call->type->code->text,
                          build_error, offset);
}
