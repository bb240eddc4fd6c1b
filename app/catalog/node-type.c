#include "catalog/node-type-private.h"

#include "catalog/group.h"

static void input_clear(gpointer data)
{
  PxwInput *input = data;
  g_free(input->name);
  g_free(input->help);
}

void pxw_param_clear(PxwParam *param)
{
  g_free(param->name);
  g_free(param->help);
  g_free(param->english_help);
  g_free(param->fallback_text);
  g_free(param->unit);
  g_strfreev(param->choices);
  pxw_expr_free(param->owned_fallback);
}

static void output_clear(gpointer data)
{
  PxwOutput *output = data;
  g_free(output->name);
}

static void derived_clear(gpointer data)
{
  PxwDerived *derived = data;
  g_free(derived->name);
  pxw_expr_free(derived->value);
}

static GArray *array_new(guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new(FALSE, TRUE, element_size);
  g_array_set_clear_func(array, clear);
  return array;
}

PxwNodeType *pxw_node_type_new(const char *name, const char *origin)
{
  PxwNodeType *type = g_new0(PxwNodeType, 1);
  type->name = g_strdup(name);
  type->title = g_strdup(name);
  type->help = g_strdup("");
  type->category = g_strdup("local");
  type->keywords = g_new0(char *, 1);
  type->origin = g_strdup(origin);
  type->inputs = array_new(sizeof(PxwInput), input_clear);
  type->params = array_new(sizeof(PxwParam), (GDestroyNotify)pxw_param_clear);
  type->outputs = array_new(sizeof(PxwOutput), output_clear);
  type->lets = array_new(sizeof(PxwDerived), derived_clear);
  type->tables = array_new(sizeof(PxwDerived), derived_clear);
  type->requirements = array_new(sizeof(PxwDerived), derived_clear);
  type->specialize = g_new0(char *, 1);
  type->numbers = g_new0(char *, 1);
  return type;
}

void pxw_node_type_free(PxwNodeType *type)
{
  if (!type)
    return;
  g_clear_pointer(&type->body, pxw_group_body_free);
  g_free(type->name);
  g_free(type->title);
  g_free(type->help);
  g_free(type->category);
  g_free(type->example);
  g_free(type->library);
  g_free(type->routine);
  g_strfreev(type->keywords);
  g_free(type->origin);
  g_array_unref(type->inputs);
  g_array_unref(type->params);
  g_array_unref(type->outputs);
  pxw_c_source_free(type->code);
  g_clear_pointer(&type->host, pxw_document_unref);
  g_array_unref(type->lets);
  g_array_unref(type->tables);
  g_array_unref(type->requirements);
  pxw_expr_free(type->reach_x);
  pxw_expr_free(type->reach_y);
  pxw_expr_free(type->width);
  pxw_expr_free(type->height);
  pxw_expr_free(type->taps);
  g_strfreev(type->specialize);
  pxw_expr_free(type->opaque_if);
  pxw_expr_free(type->bins);
  pxw_expr_free(type->work_x);
  pxw_expr_free(type->work_y);
  pxw_expr_free(type->phases);
  g_strfreev(type->numbers);
  g_clear_pointer(&type->document, pxw_document_unref);
  g_free(type);
}

void pxw_node_type_add_output(PxwNodeType *type, const char *name)
{
  PxwOutput output = {.name = g_strdup(name)};
  g_array_append_val(type->outputs, output);
}

GPtrArray *pxw_node_type_list_arguments(const PxwNodeType *type)
{
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < type->inputs->len; i++)
    g_ptr_array_add(names, g_array_index(type->inputs, PxwInput, i).name);
  for (guint i = 0; i < type->params->len; i++)
    g_ptr_array_add(names, g_array_index(type->params, PxwParam, i).name);
  return names;
}

const char *pxw_node_kind_name(PxwNodeKind kind)
{
  static const char *const names[] = {
      [PXW_NODE_INPUT] = "input",         [PXW_NODE_OUTPUT] = "output",
      [PXW_NODE_EITHER] = "either",       [PXW_NODE_POINT] = "point",
      [PXW_NODE_GENERATOR] = "generator", [PXW_NODE_STENCIL] = "stencil",
      [PXW_NODE_GATHER] = "gather",       [PXW_NODE_GROUP] = "group",
      [PXW_NODE_DELAY] = "delay",         [PXW_NODE_REPEAT] = "repeat",
      [PXW_NODE_REDUCTION] = "reduction", [PXW_NODE_PASS] = "pass",
      [PXW_NODE_MEASURE] = "measure",
  };
  return names[kind];
}

/* Searches an array of structs whose first member is their name. */
static int find_named(GArray *array, const char *name)
{
  gsize size = g_array_get_element_size(array);
  for (guint i = 0; i < array->len; i++) {
    const char *const *member = (const void *)(array->data + i * size);
    if (g_str_equal(*member, name))
      return (int)i;
  }
  return -1;
}

int pxw_node_type_find_input(const PxwNodeType *type, const char *name)
{
  return find_named(type->inputs, name);
}

int pxw_node_type_find_param(const PxwNodeType *type, const char *name)
{
  return find_named(type->params, name);
}

int pxw_node_type_find_output(const PxwNodeType *type, const char *name)
{
  return find_named(type->outputs, name);
}

int pxw_node_type_find_let(const PxwNodeType *type, const char *name)
{
  return find_named(type->lets, name);
}

int pxw_node_type_find_table(const PxwNodeType *type, const char *name)
{
  return find_named(type->tables, name);
}
