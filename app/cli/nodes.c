/* `pixweld nodes`: the node library, or one node in detail. */
#include "catalog/translate.h"
#include "cli/command.h"
#include "graph/error.h"
#include "graph/literal.h"
#include "graph/suggest.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const char *const param_type_names[] = {
    [PXW_PARAM_FLOAT] = "float",   [PXW_PARAM_INT] = "int",     [PXW_PARAM_BOOL] = "bool",
    [PXW_PARAM_CHOICE] = "choice", [PXW_PARAM_COLOR] = "color", [PXW_PARAM_LIST] = "list",
    [PXW_PARAM_TEXT] = "text",
};

static char *get_first_sentence(const char *help)
{
  char *text = g_strdelimit(g_strdup(help), "\n", ' ');
  char *end = strstr(text, ". ");
  if (end)
    end[1] = '\0';
  return text;
}

static void print_list(const GPtrArray *types)
{
  int width = 0;
  for (guint i = 0; i < types->len; i++)
    width = MAX(width, (int)strlen(((const PxwNodeType *)types->pdata[i])->name));

  const char *category = NULL;
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    if (g_strcmp0(category, type->category) != 0)
      g_print("%s%s\n", i > 0 ? "\n" : "", pxw_category_translate(type->category));
    category = type->category;
    g_autofree char *summary = get_first_sentence(type->help);
    g_print("  %-*s  %s\n", width, type->name, summary);
  }
  g_print("\n%s\n", _("'pixweld nodes NAME' describes one."));
}

static char *make_signature(const PxwNodeType *type)
{
  GString *text = g_string_new(type->name);
  g_string_append_c(text, '(');
  for (guint i = 0; i < type->inputs->len; i++)
    g_string_append_printf(text, "%s, ", g_array_index(type->inputs, PxwInput, i).name);
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    g_string_append_printf(text, "%s=%s, ", param->name, param->fallback_text);
  }
  if (g_str_has_suffix(text->str, ", "))
    g_string_truncate(text, text->len - 2);
  return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static char *describe_values(const PxwParam *param)
{
  GString *text = g_string_new(param_type_names[param->type]);
  g_autofree char *low = isfinite(param->low) ? pxw_format_number(param->low) : NULL;
  g_autofree char *high = isfinite(param->high) ? pxw_format_number(param->high) : NULL;
  if (param->type == PXW_PARAM_CHOICE) {
    g_autofree char *choices = g_strjoinv(", ", param->choices);
    g_string_append_printf(text, ": %s", choices);
  } else if (param->type != PXW_PARAM_BOOL && low && high) {
    g_string_append_printf(text, _(", from %s to %s"), low, high);
  }
  if (param->unit)
    g_string_append_printf(text, " (%s)", param->unit);
  return g_string_free(text, FALSE);
}

static void print_entry(const char *name, const char *values, const char *help)
{
  g_print("  %-12s %s\n", name, values);
  if (help && *help)
    g_print("  %-12s %s\n", "", help);
}

static void print_detail(const PxwNodeType *type)
{
  g_autofree char *signature = make_signature(type);
  g_print("%s\n\n%s (%s, %s)\n%s\n", signature, type->title, pxw_category_translate(type->category),
          pxw_node_kind_name(type->kind), type->help);

  if (type->inputs->len > 0)
    g_print("\n%s\n", _("Inputs:"));
  for (guint i = 0; i < type->inputs->len; i++) {
    const PxwInput *input = &g_array_index(type->inputs, PxwInput, i);
    print_entry(input->name, input->optional ? _("image, optional") : _("image"), input->help);
  }
  if (type->params->len > 0)
    g_print("\n%s\n", _("Parameters:"));
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    g_autofree char *values = describe_values(param);
    print_entry(param->name, values, param->help);
  }
  if (type->outputs->len > 1) {
    g_print("\n%s\n", _("Outputs:"));
    for (guint i = 0; i < type->outputs->len; i++) {
      const PxwOutput *output = &g_array_index(type->outputs, PxwOutput, i);
      print_entry(output->name, output->number ? _("number") : _("image"), NULL);
    }
  }
  if (type->example)
    g_print(_("\nExample: %s\n"), type->example);
}

/* FALSE if the value is computed, or holds something that is. */
static gboolean is_literal(const PxwExpr *value)
{
  for (guint i = 0; i < value->n_operands; i++)
    if (!is_literal(value->operands[i]))
      return FALSE;
  return value->kind != PXW_EXPR_NAME && value->kind != PXW_EXPR_CALL;
}

static void add_literal(JsonBuilder *builder, const PxwExpr *value)
{
  if (value->kind == PXW_EXPR_BOOLEAN) {
    json_builder_add_boolean_value(builder, value->number != 0);
  } else if (value->kind == PXW_EXPR_STRING) {
    json_builder_add_string_value(builder, value->text);
  } else if (value->kind == PXW_EXPR_LIST) {
    json_builder_begin_array(builder);
    for (guint i = 0; i < value->n_operands; i++)
      add_literal(builder, value->operands[i]);
    json_builder_end_array(builder);
  } else if (value->number == trunc(value->number) && fabs(value->number) < G_MAXINT) {
    json_builder_add_int_value(builder, (gint64)value->number);
  } else {
    json_builder_add_double_value(builder, value->number);
  }
}

static void add_param(JsonBuilder *builder, const PxwParam *param)
{
  json_builder_begin_object(builder);
  pxw_json_add_string(builder, "name", param->name);
  pxw_json_add_string(builder, "type", param_type_names[param->type]);
  json_builder_set_member_name(builder, "default");
  if (is_literal(param->fallback))
    add_literal(builder, param->fallback);
  else
    json_builder_add_null_value(builder);
  pxw_json_add_string(builder, "default_text", param->fallback_text);
  pxw_json_add_double(builder, "min", param->low);
  pxw_json_add_double(builder, "max", param->high);
  pxw_json_add_string(builder, "unit", param->unit);
  if (param->type == PXW_PARAM_CHOICE)
    pxw_json_add_strings(builder, "choices", param->choices);
  pxw_json_add_string(builder, "help", param->help);
  json_builder_end_object(builder);
}

static void add_ports(JsonBuilder *builder, const PxwNodeType *type)
{
  pxw_json_begin_array(builder, "inputs");
  for (guint i = 0; i < type->inputs->len; i++) {
    const PxwInput *input = &g_array_index(type->inputs, PxwInput, i);
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", input->name);
    pxw_json_add_boolean(builder, "optional", input->optional);
    pxw_json_add_string(builder, "help", input->help);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);

  pxw_json_begin_array(builder, "outputs");
  for (guint i = 0; i < type->outputs->len; i++) {
    const PxwOutput *output = &g_array_index(type->outputs, PxwOutput, i);
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", output->name);
    pxw_json_add_string(builder, "type", output->number ? "number" : "image");
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
}

static void print_json(const GPtrArray *types)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_array(builder);
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", type->name);
    pxw_json_add_string(builder, "title", type->title);
    pxw_json_add_string(builder, "category", type->category);
    pxw_json_add_string(builder, "kind", pxw_node_kind_name(type->kind));
    pxw_json_add_string(builder, "help", type->help);
    pxw_json_add_string(builder, "example", type->example);
    add_ports(builder, type);
    pxw_json_begin_array(builder, "params");
    for (guint j = 0; j < type->params->len; j++)
      add_param(builder, &g_array_index(type->params, PxwParam, j));
    json_builder_end_array(builder);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  pxw_cli_print_json(builder);
}

/* The type of that name, or all that are not internal. */
static GPtrArray *select_types(const PxwGraph *graph, const char *name, GError **error)
{
  g_autoptr(GPtrArray) all = pxw_graph_list_types(graph);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(all->len, NULL, TRUE);
  g_autoptr(GPtrArray) types = g_ptr_array_new();
  for (guint i = 0; i < all->len; i++) {
    const PxwNodeType *type = all->pdata[i];
    if (!type->internal)
      g_ptr_array_add(names, type->name);
    if (name ? g_str_equal(name, type->name) : !type->internal)
      g_ptr_array_add(types, all->pdata[i]);
  }
  if (!name || types->len > 0)
    return g_steal_pointer(&types);

  g_autofree char *hint = pxw_suggest(name, (const char *const *)names->pdata);
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
              _("There is no node '%s'.%s 'pixweld nodes' lists them all."), name, hint);
  return NULL;
}

int pxw_command_nodes(int argc, char **argv)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print the result as JSON")},
      G_OPTION_ENTRY_NULL,
  };
  const PxwCommandSyntax syntax = {
      .arguments = _("[NAME]"),
      .summary = _("Lists the built-in nodes, your own and those in ./nodes, or describes one."),
      .entries = entries,
      .max_operands = 1,
  };
  g_autoptr(GError) error = NULL;
  if (!pxw_cli_parse(&syntax, &argc, &argv, &error))
    return pxw_cli_fail(error);
  const char *name = argc > 1 ? argv[1] : NULL;
  /* What a graph in the current folder could call. */
  g_autoptr(PxwDocument) empty = pxw_document_parse(PXW_DOCUMENT_EMPTY, "graph.weld");
  g_autoptr(PxwGraph) graph = pxw_graph_new(empty);
  g_auto(GStrv) faults = pxw_graph_list_node_file_faults(graph);
  for (char **fault = faults; *fault; fault++)
    g_printerr("%s\n", *fault);
  g_autoptr(GPtrArray) types = select_types(graph, name, &error);
  if (!types)
    return pxw_cli_fail(error);

  if (json)
    print_json(types);
  else if (name)
    print_detail(types->pdata[0]);
  else
    print_list(types);
  return PXW_EXIT_DONE;
}
