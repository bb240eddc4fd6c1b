/* Which editor a parameter gets, and those that are a single stock widget. */
#include "inspector/field.h"

#include "model/outline.h"
#include "model/value-commands.h"
#include "widgets.h"

/* Switches */

static gboolean switch_accepts(const PxwField *field, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_BOOLEAN;
}

static void on_switched(GtkSwitch *toggle, GParamSpec *pspec, PxwField *field)
{
  pxw_field_set(field, gtk_switch_get_active(toggle) ? "true" : "false", FALSE);
}

static void switch_build(PxwField *field)
{
  field->compact = gtk_switch_new();
  pxw_widget_set_label(field->compact, field->param.name);
  g_signal_connect(field->compact, "notify::active", G_CALLBACK(on_switched), field);
}

static void switch_show(PxwField *field, const PxwExpr *value)
{
  gtk_switch_set_active(GTK_SWITCH(field->compact), value->number != 0);
}

/* Choices */

static gboolean choice_accepts(const PxwField *field, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_STRING &&
         g_strv_contains((const char *const *)field->param.choices, value->text);
}

static void on_chosen(GtkDropDown *list, GParamSpec *pspec, PxwField *field)
{
  guint index = gtk_drop_down_get_selected(list);
  if (index != GTK_INVALID_LIST_POSITION)
    pxw_field_set_string(field, field->param.choices[index]);
}

static void choice_build(PxwField *field)
{
  field->compact = gtk_drop_down_new_from_strings((const char *const *)field->param.choices);
  pxw_widget_set_label(field->compact, field->param.name);
  g_signal_connect(field->compact, "notify::selected", G_CALLBACK(on_chosen), field);
}

static void choice_show(PxwField *field, const PxwExpr *value)
{
  for (guint i = 0; field->param.choices[i]; i++)
    if (g_str_equal(field->param.choices[i], value->text))
      gtk_drop_down_set_selected(GTK_DROP_DOWN(field->compact), i);
}

/* The node that a `repeat` applies */

static gboolean can_be_repeated(const PxwNodeType *type)
{
  return !type->internal && pxw_outline_can_bypass(type) && type->outputs->len > 0 &&
         !g_array_index(type->outputs, PxwOutput, 0).number && type->kind != PXW_NODE_REPEAT &&
         type->kind != PXW_NODE_DELAY && !(type->builtin && g_str_equal(type->name, "code"));
}

static gboolean repeated_accepts(const PxwField *field, const PxwExpr *value)
{
  return pxw_value_is_string(field, value) || value->kind == PXW_EXPR_NAME;
}

static void on_repeated_chosen(GtkDropDown *list, GParamSpec *pspec, PxwField *field)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item(list);
  if (item && !field->showing)
    pxw_command_set_repeated(field->workspace, field->node, gtk_string_object_get_string(item));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp((*(PxwNodeType *const *)a)->name, (*(PxwNodeType *const *)b)->name);
}

static void repeated_build(PxwField *field)
{
  g_autoptr(GPtrArray) types = pxw_graph_list_types(pxw_workspace_get_graph(field->workspace));
  g_ptr_array_sort(types, compare_names);
  GtkStringList *names = gtk_string_list_new(NULL);
  for (guint i = 0; i < types->len; i++)
    if (can_be_repeated(types->pdata[i]))
      gtk_string_list_append(names, ((PxwNodeType *)types->pdata[i])->name);
  field->wide = gtk_drop_down_new(
      G_LIST_MODEL(names), gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(field->wide), TRUE);
  pxw_widget_set_label(field->wide, field->param.name);
  g_signal_connect(field->wide, "notify::selected", G_CALLBACK(on_repeated_chosen), field);
}

static void repeated_show(PxwField *field, const PxwExpr *value)
{
  GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(field->wide)));
  guint index = 0;
  while (gtk_string_list_get_string(names, index) &&
         !g_str_equal(gtk_string_list_get_string(names, index), value->text))
    index++;
  if (!gtk_string_list_get_string(names, index))
    gtk_string_list_append(names, value->text);
  gtk_drop_down_set_selected(GTK_DROP_DOWN(field->wide), index);
}

/* Text */

static void text_build(PxwField *field)
{
  field->wide = pxw_field_entry_new(field, field->param.name, pxw_field_commit_string);
}

static void text_show(PxwField *field, const PxwExpr *value)
{
  pxw_field_entry_show(field->wide, value->text);
}

static const PxwValueEditor switch_editor = {switch_accepts, switch_build, switch_show};
static const PxwValueEditor choice_editor = {choice_accepts, choice_build, choice_show};
static const PxwValueEditor repeated_editor = {repeated_accepts, repeated_build, repeated_show};
static const PxwValueEditor text_editor = {pxw_value_is_string, text_build, text_show};

/* Parameters that mean more than their type says. A `code` node made of one of these nodes keeps
 * its name, and so its editors. */
static const struct {
  const char *type, *param; /* a NULL `param` is all of them */
  const PxwValueEditor *editor;
  gboolean needs_node; /* so a `param` of the graph cannot have it */
} special[] = {
    {"curves", NULL, &pxw_curve_editor},
    {"gradient_map", "colors", &pxw_gradient_editor},
    {"convolve", "kernel", &pxw_kernel_editor, TRUE},
    {"text", "font", &pxw_font_editor},
};

static const PxwValueEditor *find_special(const PxwField *field, const PxwNodeType *type)
{
  if (field->node && type->kind == PXW_NODE_INPUT && g_str_equal(field->param.name, "source"))
    return &pxw_source_editor;
  if (type->kind == PXW_NODE_REPEAT && g_str_equal(field->param.name, "node"))
    return &repeated_editor;
  if (field->param.type != PXW_PARAM_LIST && field->param.type != PXW_PARAM_TEXT)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS(special); i++)
    if (g_str_equal(special[i].type, type->name) && (field->node || !special[i].needs_node) &&
        (!special[i].param || g_str_equal(special[i].param, field->role)))
      return special[i].editor;
  return NULL;
}

const PxwValueEditor *pxw_value_editor_find(const PxwField *field, const PxwNodeType *type)
{
  static const PxwValueEditor *const by_type[] = {
      [PXW_PARAM_FLOAT] = &pxw_number_editor, [PXW_PARAM_INT] = &pxw_number_editor,
      [PXW_PARAM_BOOL] = &switch_editor,      [PXW_PARAM_CHOICE] = &choice_editor,
      [PXW_PARAM_COLOR] = &pxw_color_editor,  [PXW_PARAM_LIST] = &pxw_grid_editor,
      [PXW_PARAM_TEXT] = &text_editor,
  };
  if (field->param.file)
    return &pxw_lut_editor;
  if (field->param.lettering)
    return &pxw_lettering_editor;
  const PxwValueEditor *editor = type ? find_special(field, type) : NULL;
  return editor ? editor : by_type[field->param.type];
}
