/* The widgets for each type of parameter. */
#include "inspector/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/literal.h"
#include "widgets.h"

#define SLIDER_STEPS 100
#define COLOR_DIGITS 3
#define MAX_GRID_ENTRIES 25

static double round_to(double number, int digits)
{
  double scale = pow(10, digits);
  return round(number * scale) / scale + 0.0; /* adding 0 turns -0 into 0 */
}

static void show_number(GtkWidget *entry, double number)
{
  g_autofree char *text = pxw_format_number(number);
  pxw_field_entry_show(entry, text);
}

/* Numbers */

static gboolean number_accepts(const PxwParam *param, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_NUMBER;
}

/* Enough decimals for about a step a pixel, and no more, so that graphs stay readable. */
static int slider_digits(const PxwParam *param)
{
  double step = (param->slider_high - param->slider_low) / SLIDER_STEPS;
  return param->type == PXW_PARAM_INT ? 0 : CLAMP((int)ceil(-log10(step)), 0, 12);
}

static void on_slid(GtkRange *slider, PxwField *field)
{
  const PxwParam *param = &field->param;
  double value = round_to(gtk_range_get_value(slider), slider_digits(param));
  g_autofree char *text = pxw_format_number(CLAMP(value, param->slider_low, param->slider_high));
  pxw_field_set(field, text, TRUE);
}

static void number_build(PxwField *field)
{
  const PxwParam *param = &field->param;
  g_autofree char *label = g_strdup_printf(_("%s value"), param->name);
  field->compact = pxw_field_entry_new(field, label, pxw_field_set_typed);
  g_object_set(field->compact, "xalign", 1.0, "width-chars", 6, "max-width-chars", 6, NULL);

  double span = param->slider_high - param->slider_low;
  if (!isfinite(span) || span <= 0)
    return;
  double step = param->type == PXW_PARAM_INT ? 1 : span / SLIDER_STEPS;
  field->wide = gtk_scale_new(
      GTK_ORIENTATION_HORIZONTAL,
      gtk_adjustment_new(0, param->slider_low, param->slider_high, step, step * 10, 0));
  pxw_widget_set_label(field->wide, param->name);
  g_signal_connect(field->wide, "value-changed", G_CALLBACK(on_slid), field);
}

static void number_show(PxwField *field, const PxwExpr *value)
{
  show_number(field->compact, value->number);
  if (field->wide)
    gtk_range_set_value(GTK_RANGE(field->wide), value->number);
}

/* Switches */

static gboolean switch_accepts(const PxwParam *param, const PxwExpr *value)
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

static gboolean choice_accepts(const PxwParam *param, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_STRING &&
         g_strv_contains((const char *const *)param->choices, value->text);
}

static void on_chosen(GtkDropDown *list, GParamSpec *pspec, PxwField *field)
{
  guint index = gtk_drop_down_get_selected(list);
  if (index == GTK_INVALID_LIST_POSITION)
    return;
  g_autofree char *text = pxw_quote_string(field->param.choices[index]);
  pxw_field_set(field, text, FALSE);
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

/* Lists and matrices of a fixed length */

static gboolean is_list_of_numbers(const PxwExpr *value)
{
  for (guint i = 0; i < value->n_operands; i++)
    if (value->operands[i]->kind != PXW_EXPR_NUMBER)
      return FALSE;
  return value->kind == PXW_EXPR_LIST;
}

static gboolean grid_accepts(const PxwParam *param, const PxwExpr *value)
{
  return is_list_of_numbers(value) && value->n_operands == param->length;
}

static gboolean grid_commit(PxwField *field, const char *text)
{
  g_autoptr(GString) list = g_string_new("[");
  for (GtkWidget *entry = gtk_widget_get_first_child(field->wide); entry;
       entry = gtk_widget_get_next_sibling(entry)) {
    g_string_append(list, gtk_editable_get_text(GTK_EDITABLE(entry)));
    g_string_append(list, gtk_widget_get_next_sibling(entry) ? ", " : "]");
  }
  return pxw_field_set_typed(field, list->str);
}

static void grid_build(PxwField *field)
{
  int length = (int)field->param.length, side = (int)round(sqrt(length));
  int columns = length > 4 && side * side == length ? side : MIN(length, 4);

  field->wide = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4,
                             "column-homogeneous", TRUE, NULL);
  for (int i = 0; i < length; i++) {
    g_autofree char *label = g_strdup_printf("%s %d", field->param.name, i + 1);
    GtkWidget *entry = pxw_field_entry_new(field, label, grid_commit);
    gtk_editable_set_alignment(GTK_EDITABLE(entry), 1);
    gtk_grid_attach(GTK_GRID(field->wide), entry, i % columns, i / columns, 1, 1);
  }
}

static void grid_show(PxwField *field, const PxwExpr *value)
{
  GtkWidget *entry = gtk_widget_get_first_child(field->wide);
  for (guint i = 0; i < value->n_operands; i++, entry = gtk_widget_get_next_sibling(entry))
    show_number(entry, value->operands[i]->number);
}

/* Colors */

static gboolean color_accepts(const PxwParam *param, const PxwExpr *value)
{
  return is_list_of_numbers(value) && (value->n_operands == 3 || value->n_operands == 4);
}

static void on_color_set(GtkColorChooser *button, PxwField *field)
{
  GdkRGBA color;
  gtk_color_chooser_get_rgba(button, &color);
  const float channels[] = {color.red, color.green, color.blue, color.alpha};
  g_autoptr(GString) list = g_string_new(NULL);

  for (int i = 0; i < (color.alpha < 1 ? 4 : 3); i++) {
    g_autofree char *number = pxw_format_number(round_to(channels[i], COLOR_DIGITS));
    g_string_append_printf(list, "%s%s", i == 0 ? "[" : ", ", number);
  }
  pxw_field_set(field, g_string_append_c(list, ']')->str, FALSE);
}

static void color_build(PxwField *field)
{
  field->compact =
      g_object_new(GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "show-editor", TRUE, NULL);
  pxw_widget_set_label(field->compact, field->param.name);
  g_signal_connect(field->compact, "color-set", G_CALLBACK(on_color_set), field);
}

static void color_show(PxwField *field, const PxwExpr *value)
{
  float channels[] = {0, 0, 0, 1};
  for (guint i = 0; i < value->n_operands; i++)
    channels[i] = CLAMP(value->operands[i]->number, 0, 1);
  gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(field->compact),
                             &(GdkRGBA){channels[0], channels[1], channels[2], channels[3]});
}

/* Text */

static void text_build(PxwField *field)
{
  field->wide = pxw_field_entry_new(field, field->param.name, pxw_field_set_string);
}

static void text_show(PxwField *field, const PxwExpr *value)
{
  pxw_field_entry_show(field->wide, value->text);
}

const PxwValueEditor *pxw_value_editor_find(const PxwParam *param)
{
  static const PxwValueEditor editors[] = {
      [PXW_PARAM_FLOAT] = {number_accepts, number_build, number_show},
      [PXW_PARAM_INT] = {number_accepts, number_build, number_show},
      [PXW_PARAM_BOOL] = {switch_accepts, switch_build, switch_show},
      [PXW_PARAM_CHOICE] = {choice_accepts, choice_build, choice_show},
      [PXW_PARAM_COLOR] = {color_accepts, color_build, color_show},
      [PXW_PARAM_LIST] = {grid_accepts, grid_build, grid_show},
      [PXW_PARAM_TEXT] = {pxw_value_is_string, text_build, text_show},
  };
  if (param->type == PXW_PARAM_LIST && (param->length == 0 || param->length > MAX_GRID_ENTRIES))
    return NULL;
  return &editors[param->type];
}
