#include "catalog/c-signature.h"

#include "catalog/signature.h"

#include <glib/gi18n-lib.h>

typedef enum {
  ROLE_INPUT,
  ROLE_PARAM,
  ROLE_HERE,
  ROLE_SUPPLIED, /* `so_far`, `tap`, `phase` or a Canvas */
  ROLE_LET,
  ROLE_TABLE,
} Role;

static const struct {
  const char *name;
  PxwParamType type;
} param_types[] = {
    {"float", PXW_PARAM_FLOAT}, {"int", PXW_PARAM_INT},    {"bool", PXW_PARAM_BOOL},
    {"Color", PXW_PARAM_COLOR}, {"Table", PXW_PARAM_LIST}, {"Text", PXW_PARAM_TEXT},
};

static const PxwCParameter *argument_at(const PxwCDeclaration *function, guint index)
{
  return &g_array_index(function->parameters, PxwCParameter, index);
}

static const PxwCParameter *find_argument(const PxwCDeclaration *function, const char *name)
{
  for (guint i = 0; function && i < function->parameters->len; i++)
    if (g_str_equal(argument_at(function, i)->name, name))
      return argument_at(function, i);
  return NULL;
}

static PxwSpan token_span(const PxwNodeType *type, guint index)
{
  const PxwCToken *token = &g_array_index(type->code->tokens, PxwCToken, index);
  return (PxwSpan){token->start, token->end};
}

static gboolean has_type(const PxwCParameter *argument, const char *type)
{
  return argument && !argument->pointer && argument->array_length == 0 &&
         g_str_equal(argument->type, type);
}

static Role find_role(const PxwNodeType *type, const PxwCParameter *argument)
{
  if (type->taps && (g_str_equal(argument->name, "so_far") || g_str_equal(argument->name, "tap")))
    return ROLE_SUPPLIED;
  if (has_type(argument, "Canvas") ||
      (type->phases && has_type(argument, "int") && g_str_equal(argument->name, "phase")))
    return ROLE_SUPPLIED;
  if (pxw_node_type_find_let(type, argument->name) >= 0)
    return ROLE_LET;
  if (pxw_node_type_find_table(type, argument->name) >= 0)
    return ROLE_TABLE;
  if (has_type(argument, "Pixel") || has_type(argument, "Image"))
    return ROLE_INPUT;
  return has_type(argument, "Here") ? ROLE_HERE : ROLE_PARAM;
}

/* The function that fills a table, or NULL. */
static const PxwCDeclaration *find_entry_function(const PxwNodeType *type, guint table)
{
  g_autofree char *name =
      g_strconcat(g_array_index(type->tables, PxwDerived, table).name, "_entry", NULL);
  const PxwCDeclaration *function = pxw_c_source_find(type->code, name);
  return function && function->kind == PXW_C_FUNCTION ? function : NULL;
}

static void add_c_param(PxwHeader *header, PxwNames *names, const PxwCParameter *argument)
{
  PxwParamDeclaration declaration = {
      .name = argument->name,
      .span = token_span(header->type, argument->token),
      .type = PXW_PARAM_LIST,
      .length = argument->array_length,
  };
  declaration.typed =
      !argument->pointer && argument->array_length > 0 && g_str_equal(argument->type, "float");
  for (guint i = 0; i < G_N_ELEMENTS(param_types); i++) {
    if (has_type(argument, param_types[i].name)) {
      declaration.type = param_types[i].type;
      declaration.typed = TRUE;
    }
  }
  if (declaration.typed)
    pxw_signature_add_param(header, names, &declaration);
  else
    pxw_report(header->reporter, declaration.span,
               _("A node cannot take '%s' with this type. Use Pixel, Image, Here, float, int, "
                 "bool, Color, Table, Text or 'const float name[N]'."),
               argument->name);
}

static gboolean expr_uses(const PxwExpr *expr, const char *name)
{
  if (expr->kind == PXW_EXPR_NAME)
    return g_str_equal(expr->text, name);
  for (guint i = 0; i < expr->n_operands; i++)
    if (expr_uses(expr->operands[i], name))
      return TRUE;
  return FALSE;
}

/* The expressions of all tags but @param and @let. */
static GPtrArray *list_extents(const PxwNodeType *type)
{
  PxwExpr *const optional[] = {type->reach_x, type->reach_y,  type->width,  type->height,
                               type->taps,    type->bins,     type->work_x, type->work_y,
                               type->phases,  type->opaque_if};
  GPtrArray *extents = g_ptr_array_new();
  for (guint i = 0; i < G_N_ELEMENTS(optional); i++)
    if (optional[i])
      g_ptr_array_add(extents, optional[i]);
  for (guint i = 0; i < type->tables->len; i++)
    g_ptr_array_add(extents, g_array_index(type->tables, PxwDerived, i).value);
  for (guint i = 0; i < type->requirements->len; i++)
    g_ptr_array_add(extents, g_array_index(type->requirements, PxwDerived, i).value);
  return extents;
}

static gboolean lettering_uses(const PxwHeader *header, const char *name)
{
  for (guint i = 0; i < header->params->len; i++)
    if (g_array_index(header->params, PxwParamTag, i).param.lettering)
      return g_strv_contains((const char *const[]){"font", "size", "align", NULL}, name);
  return FALSE;
}

static gboolean tags_use(const PxwHeader *header, const char *name)
{
  g_autoptr(GPtrArray) exprs = list_extents(header->type);
  for (guint i = 0; i < header->type->lets->len; i++)
    g_ptr_array_add(exprs, g_array_index(header->type->lets, PxwDerived, i).value);
  for (guint i = 0; i < header->params->len; i++)
    g_ptr_array_add(exprs, g_array_index(header->params, PxwParamTag, i).param.owned_fallback);

  for (guint i = 0; i < exprs->len; i++)
    if (exprs->pdata[i] && expr_uses(exprs->pdata[i], name))
      return TRUE;
  return lettering_uses(header, name);
}

/* Where a C function declares the parameter `name`, or NULL. */
static const PxwCParameter *find_declared_param(const PxwNodeType *type, const char *name)
{
  const PxwCParameter *argument = find_argument(type->function, name);
  for (guint i = 0; !argument && i < type->tables->len; i++)
    argument = find_argument(find_entry_function(type, i), name);
  return argument && find_role(type, argument) == ROLE_PARAM ? argument : NULL;
}

static void add_tagged_params(PxwHeader *header, PxwNames *names)
{
  for (guint i = 0; i < header->params->len; i++) {
    const PxwParamTag *tag = &g_array_index(header->params, PxwParamTag, i);
    const PxwCParameter *argument = find_declared_param(header->type, tag->param.name);
    if (argument)
      add_c_param(header, names, argument);
    else if (tags_use(header, tag->param.name))
      pxw_signature_add_param(header, names,
                              &(PxwParamDeclaration){.name = tag->param.name, .span = tag->span});
  }
}

static void add_ports(PxwHeader *header, PxwNames *names)
{
  const PxwNodeType *type = header->type;
  const PxwCDeclaration *function = type->function;
  for (guint i = 0; i < function->parameters->len; i++) {
    const PxwCParameter *argument = argument_at(function, i);
    if (find_role(type, argument) == ROLE_INPUT)
      pxw_signature_add_input(header, names, argument->name, token_span(type, argument->token),
                              has_type(argument, "Image"));
  }

  /* The signature gives the order, unless it lacks some of the parameters. */
  gboolean in_tag_order = FALSE;
  for (guint i = 0; i < header->params->len; i++)
    in_tag_order |=
        !find_argument(function, g_array_index(header->params, PxwParamTag, i).param.name);
  if (in_tag_order)
    add_tagged_params(header, names);

  for (guint i = 0; i < function->parameters->len; i++) {
    const PxwCParameter *argument = argument_at(function, i);
    if (find_role(type, argument) == ROLE_PARAM &&
        !(in_tag_order && pxw_header_find_param(header, argument->name)))
      add_c_param(header, names, argument);
  }
}

static void check_expressions(const PxwNodeType *type, PxwNames *names, PxwReporter *reporter)
{
  for (guint i = 0; i < type->lets->len; i++) {
    const PxwDerived *let = &g_array_index(type->lets, PxwDerived, i);
    PxwValue value = {pxw_type_number(names, let->value, reporter).kind};
    pxw_names_add(names, let->name, let->value->span, value, reporter);
  }
  g_autoptr(GPtrArray) extents = list_extents(type);
  for (guint i = 0; i < extents->len; i++)
    pxw_type_number(names, extents->pdata[i], reporter);
  for (guint i = 0; i < type->tables->len; i++) {
    const PxwDerived *table = &g_array_index(type->tables, PxwDerived, i);
    pxw_names_add(names, table->name, table->value->span, (PxwValue){PXW_VALUE_LIST}, reporter);
  }
}

static void check_derived_argument(const PxwNodeType *type, const PxwCParameter *argument,
                                   PxwReporter *reporter)
{
  Role role = find_role(type, argument);
  PxwSpan span = token_span(type, argument->token);
  if (role == ROLE_LET && !has_type(argument, "float") && !has_type(argument, "int") &&
      !has_type(argument, "bool"))
    pxw_report(reporter, span, _("'%s' comes from '@let', so it must be a float, int or bool."),
               argument->name);
  else if (role == ROLE_TABLE && !has_type(argument, "Table"))
    pxw_report(reporter, span, _("'%s' comes from '@table', so it must be a Table."),
               argument->name);
}

static void check_table(const PxwNodeType *type, guint index, PxwReporter *reporter)
{
  const PxwDerived *table = &g_array_index(type->tables, PxwDerived, index);
  const PxwCDeclaration *function = find_entry_function(type, index);
  if (!function || function->parameters->len == 0 || !has_type(argument_at(function, 0), "int")) {
    pxw_report(reporter, table->value->span,
               _("The table needs a function 'float %s_entry(int i, ...)' above the node."),
               table->name);
    return;
  }
  for (guint i = 1; i < function->parameters->len; i++) {
    const PxwCParameter *argument = argument_at(function, i);
    Role role = find_role(type, argument);
    if (role == ROLE_LET)
      check_derived_argument(type, argument, reporter);
    else if (role != ROLE_HERE && pxw_node_type_find_param(type, argument->name) < 0)
      pxw_report(reporter, token_span(type, argument->token),
                 _("'%s' is not a parameter, an '@let' or a Here, so a table cannot use it."),
                 argument->name);
  }
}

static void check_taps(const PxwNodeType *type, PxwReporter *reporter)
{
  if (type->taps && (!has_type(find_argument(type->function, "so_far"), "Pixel") ||
                     !has_type(find_argument(type->function, "tap"), "int")))
    pxw_report(reporter, type->taps->span,
               _("With '@taps' the node must take 'Pixel so_far' and 'int tap'."));
}

static void check_specialize(const PxwHeader *header, const PxwNames *names)
{
  for (char **name = header->type->specialize; *name; name++) {
    const PxwSymbol *symbol = pxw_names_find(names, *name);
    if (!symbol || symbol->value.kind == PXW_VALUE_IMAGE)
      pxw_report(header->reporter, header->specialize_span,
                 _("'%s' is not a parameter or an '@let', so it cannot be specialized."), *name);
  }
}

void pxw_c_signature_read(PxwHeader *header)
{
  const PxwNodeType *type = header->type;
  PxwReporter *reporter = header->reporter;
  g_auto(PxwNames) names = {0};
  add_ports(header, &names);
  pxw_signature_check_tags(header);
  check_expressions(type, &names, reporter);

  for (guint i = 0; i < type->function->parameters->len; i++)
    check_derived_argument(type, argument_at(type->function, i), reporter);
  for (guint i = 0; i < type->tables->len; i++)
    check_table(type, i, reporter);
  check_taps(type, reporter);
  check_specialize(header, &names);
}
