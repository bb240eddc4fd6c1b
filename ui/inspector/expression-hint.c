#include "inspector/expression-hint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/value-commands.h"
#include "widgets.h"

static char *format_briefly(double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup(g_ascii_formatd(text, sizeof text, "%.5g", number));
}

/* NULL where there is nothing to add to the text itself. */
static char *describe(const PxwField *field, const char *text)
{
  const PxwParam *param = &field->param;
  g_autoptr(PxwExpr) value = pxw_expr_parse_all(text, NULL);
  if (pxw_value_is_literal(value) ||
      (param->type != PXW_PARAM_FLOAT && param->type != PXW_PARAM_INT))
    return NULL;
  double number;
  if (!pxw_field_get_present(field, value, &number))
    return g_strdup(_("Worked out from the picture"));

  if (param->type == PXW_PARAM_INT)
    number = round(number);
  double held = fmin(fmax(number, param->low), param->high);
  g_autofree char *exact = format_briefly(number);
  g_autofree char *used = format_briefly(held);
  return held == number ? g_strconcat("= ", exact, NULL)
                        : g_strdup_printf(_("= %s, which is held to %s"), exact, used);
}

GtkWidget *pxw_expression_hint_new(void)
{
  GtkWidget *hint = pxw_paragraph_new("", "caption");
  gtk_widget_add_css_class(hint, "numeric");
  return hint;
}

void pxw_expression_hint_show(GtkWidget *hint, const PxwField *field, const char *text)
{
  PxwGraph *graph = pxw_workspace_get_graph(field->workspace);
  g_autofree char *fault =
      text ? pxw_value_find_fault(graph, field->node, field->param.name, text) : NULL;
  g_autofree char *said = fault  ? g_utf8_make_valid(fault, -1)
                          : text ? describe(field, text)
                                 : NULL;
  gtk_label_set_label(GTK_LABEL(hint), said ? said : "");
  pxw_widget_set_class(hint, "error", fault != NULL);
  pxw_widget_set_class(hint, "dim-label", fault == NULL);
  gtk_widget_set_visible(hint, said != NULL);
}
