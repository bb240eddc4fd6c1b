#include "catalog/node-file.h"

#include "catalog/c-signature.h"
#include "catalog/node-type-private.h"
#include "graph/error.h"
#include "graph/text.h"

#include <glib/gi18n-lib.h>

static const PxwCDeclaration *find_last_function(const PxwCSource *code)
{
  for (guint i = code->declarations->len; i-- > 0;) {
    const PxwCDeclaration *declaration = &g_array_index(code->declarations, PxwCDeclaration, i);
    if (declaration->kind == PXW_C_FUNCTION || declaration->kind == PXW_C_PROTOTYPE)
      return declaration;
  }
  return NULL;
}

/* Helpers may have /// comments too, so the header is the block with tags, else the first. */
static PxwSpan find_header(const char *text, PxwReporter *reporter)
{
  PxwSpan header = {0, 0};
  gboolean header_has_tag = FALSE;
  for (guint line = 0; text[line];) {
    gboolean has_tag = FALSE;
    PxwSpan block = pxw_header_find_block(text, line, "///", &has_tag);
    if (has_tag && header_has_tag) {
      pxw_report(reporter, block, _("A node file has one header. Move these tags up into it."));
    } else if (has_tag || header.start == header.end) {
      header = block;
      header_has_tag = has_tag;
    }
    line = block.end > line ? block.end : pxw_next_line(text, line);
  }
  return header;
}

/* The first call of the helper `name`, or NULL. */
static const PxwCToken *find_call(const PxwCSource *code, const char *name)
{
  for (guint i = 0; i + 1 < code->tokens->len; i++) {
    const PxwCToken *token = &g_array_index(code->tokens, PxwCToken, i);
    if (g_str_equal(token->text, name) && g_str_equal(token[1].text, "("))
      return token;
  }
  return NULL;
}

static gboolean has_canvas(const PxwCDeclaration *function)
{
  for (guint i = 0; i < function->parameters->len; i++)
    if (g_str_equal(g_array_index(function->parameters, PxwCParameter, i).type, "Canvas"))
      return TRUE;
  return FALSE;
}

PxwNodeKind pxw_node_type_find_form(const PxwNodeType *type)
{
  if (has_canvas(type->function))
    return PXW_NODE_PASS;
  gboolean has_image = FALSE;
  for (guint i = 0; i < type->inputs->len; i++)
    has_image |= g_array_index(type->inputs, PxwInput, i).whole;
  if (!has_image)
    return type->inputs->len > 0 ? PXW_NODE_POINT : PXW_NODE_GENERATOR;
  gboolean gathers = type->width || find_call(type->code, "sample") ||
                     find_call(type->code, "fetch") || find_call(type->code, "fetch_row");
  return gathers ? PXW_NODE_GATHER : PXW_NODE_STENCIL;
}

static void check_function(const PxwNodeType *type, PxwReporter *reporter)
{
  const PxwCDeclaration *function = type->function;
  const PxwCToken *name = &g_array_index(type->code->tokens, PxwCToken, function->name_token);
  PxwSpan span = {name->start, name->end};
  const char *result = function->name_token > function->first_token ? name[-1].text : "";
  if (!g_str_equal(result, "Pixel") &&
      !(g_str_equal(result, "void") && has_canvas(function) && !type->taps))
    pxw_report(reporter, span,
               _("The last function is the node, so '%s' must return a Pixel. Put helpers above "
                 "the node."),
               name->text);
  else if (function->kind == PXW_C_PROTOTYPE)
    pxw_report(reporter, span, _("The node '%s' needs a body in braces."), name->text);
}

static void check_geometry(const PxwNodeType *type, PxwReporter *reporter)
{
  const PxwCToken *near = find_call(type->code, "near");
  if (near && !type->reach_x)
    pxw_report(reporter, (PxwSpan){near->start, near->end},
               _("near() needs a tag that says how far it reads, such as '/// @reach 1'."));
  if (type->width && type->kind == PXW_NODE_POINT)
    pxw_report(reporter, type->width->span,
               _("A node with '@size' must read an Image, not a Pixel."));
}

static void check_kind(const PxwNodeType *type, PxwReporter *reporter)
{
  const PxwCToken *name = &g_array_index(type->code->tokens, PxwCToken, type->function->name_token);
  PxwSpan span = {name->start, name->end};
  gboolean pass = type->kind == PXW_NODE_PASS;
  if ((type->reduces && type->bins) || ((type->reduces || type->bins) && pass))
    pxw_report(reporter, span, _("A node can have only one of '@reduce', '@bins' and a Canvas."));
  if (type->routine && (type->reduces || type->bins || type->affine))
    pxw_report(reporter, span, _("'@host' does not go with '@reduce', '@bins' or '@affine'."));
  if (pass != (type->work_x != NULL) || (type->phases && !pass))
    pxw_report(reporter, span, _("A Canvas and '@work' go together, and '@phases' needs them."));
  for (guint i = 0; pass && i < type->inputs->len; i++)
    if (!g_array_index(type->inputs, PxwInput, i).whole)
      pxw_report(reporter, span, _("A node with a Canvas must read Images, not Pixels."));
}

static void read_node(PxwNodeType *type, PxwReporter *reporter)
{
  const char *text = type->code->text;
  g_autoptr(PxwHeader) header =
      pxw_header_read(type, text, find_header(text, reporter), "///", reporter);
  if (!header->primitive)
    check_function(type, reporter);
  if (reporter->broken)
    return;

  pxw_c_signature_read(header);
  if (!header->primitive) {
    type->kind = pxw_node_type_find_form(type);
    check_geometry(type, reporter);
    check_kind(type, reporter);
    if (type->reduces || type->bins)
      type->kind = PXW_NODE_REDUCTION;
  }
  if (type->kind != PXW_NODE_OUTPUT)
    pxw_node_type_add_output(type, "image");
  for (char **number = type->numbers; *number; number++) {
    pxw_node_type_add_output(type, *number);
    g_array_index(type->outputs, PxwOutput, type->outputs->len - 1).number = TRUE;
  }
}

PxwNodeType *pxw_node_file_parse(const char *text, const char *origin, PxwSpan *fault,
                                 GError **error)
{
  g_autoptr(PxwCSource) code = pxw_c_source_parse(text, fault, error);
  if (!code)
    return NULL;
  const PxwCDeclaration *function = find_last_function(code);
  if (!function) {
    *fault = (PxwSpan){0, 0};
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH,
                        _("There is no function here. A node is one such as "
                          "'Pixel name(Pixel image) { return image; }'."));
    return NULL;
  }

  g_autoptr(PxwNodeType) type = pxw_node_type_new(function->names->pdata[0], origin);
  type->code = g_steal_pointer(&code);
  type->function = function;
  g_autoptr(GPtrArray) problems = pxw_problems_new();
  read_node(type, &(PxwReporter){.problems = problems});
  if (problems->len == 0)
    return g_steal_pointer(&type);

  const PxwProblem *first = problems->pdata[0];
  *fault = first->span;
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, first->message);
  return NULL;
}
