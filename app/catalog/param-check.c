#include "catalog/param-check.h"

#include "catalog/table-files.h"
#include "graph/literal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

PxwValueKind pxw_param_value_kind(PxwParamType type)
{
  switch (type) {
  case PXW_PARAM_BOOL:
    return PXW_VALUE_BOOLEAN;
  case PXW_PARAM_CHOICE:
  case PXW_PARAM_TEXT:
    return PXW_VALUE_STRING;
  case PXW_PARAM_COLOR:
  case PXW_PARAM_LIST:
    return PXW_VALUE_LIST;
  default:
    return PXW_VALUE_NUMBER;
  }
}

static char *describe_range(const PxwParam *param)
{
  g_autofree char *low = isfinite(param->low) ? pxw_format_number(param->low) : NULL;
  g_autofree char *high = isfinite(param->high) ? pxw_format_number(param->high) : NULL;
  if (low && high)
    return g_strdup_printf(_("from %s to %s"), low, high);
  return low ? g_strdup_printf(_("at least %s"), low) : g_strdup_printf(_("at most %s"), high);
}

void pxw_check_range(const PxwParam *param, const PxwExpr *expr, PxwReporter *reporter)
{
  if (expr->kind == PXW_EXPR_LIST)
    for (guint i = 0; i < expr->n_operands; i++)
      pxw_check_range(param, expr->operands[i], reporter);
  if (expr->kind != PXW_EXPR_NUMBER)
    return;

  g_autofree char *given = NULL;
  if (expr->number < param->low || expr->number > param->high) {
    g_autofree char *range = describe_range(param);
    given = pxw_format_number(expr->number);
    pxw_report(reporter, expr->span, _("%s is out of range: '%s' must be %s."), given, param->name,
               range);
  } else if (param->type == PXW_PARAM_INT && expr->number != floor(expr->number)) {
    given = pxw_format_number(expr->number);
    pxw_report(reporter, expr->span, _("'%s' takes a whole number, not %s."), param->name, given);
  }
}

/* Numbers and booleans stand in for each other, as in C, unless a literal shows a mix-up. */
static gboolean kind_fits(PxwValueKind wanted, PxwValue value)
{
  if (wanted == PXW_VALUE_NUMBER && value.kind == PXW_VALUE_BOOLEAN)
    return !value.literal;
  if (wanted == PXW_VALUE_BOOLEAN && value.kind == PXW_VALUE_NUMBER)
    return !value.literal || value.literal->number == 0 || value.literal->number == 1;
  return wanted == value.kind;
}

static void report_wrong_kind(const PxwParam *param, const char *name, const PxwExpr *expr,
                              PxwValue value, PxwReporter *reporter)
{
  const char *wanted = pxw_value_kind_describe(pxw_param_value_kind(param->type));
  const char *given = pxw_value_kind_describe(value.kind);
  if (param->type == PXW_PARAM_CHOICE)
    pxw_report(reporter, expr->span, _("'%s' takes a choice such as \"%s\", not %s."), name,
               param->choices[0], given);
  else if (expr->kind == PXW_EXPR_NAME && !expr->member)
    pxw_report(reporter, expr->span, _("'%s' takes %s, but '%s' is %s."), name, wanted, expr->text,
               given);
  else
    pxw_report(reporter, expr->span, _("'%s' takes %s, not %s."), name, wanted, given);
}

static void check_length(const PxwParam *param, const char *name, const PxwExpr *list, PxwSpan span,
                         PxwReporter *reporter)
{
  guint length = list->n_operands;
  if (param->type == PXW_PARAM_COLOR && length != 3 && length != 4)
    pxw_report(reporter, span, _("'%s' takes a color of 3 or 4 numbers, not %u."), name, length);
  else if (param->length > 0 && length != param->length)
    pxw_report(reporter, span, _("'%s' takes a list of length %u, not %u."), name, param->length,
               length);
  else
    return;
  for (guint i = 1; i < length; i++)
    if (pxw_report_decimal_comma(reporter, list->operands[i - 1], list->operands[i]))
      return;
}

void pxw_check_param(const PxwParam *param, const char *name, const PxwExpr *expr, PxwValue value,
                     PxwReporter *reporter)
{
  if (value.kind == PXW_VALUE_UNKNOWN)
    return;
  if (!kind_fits(pxw_param_value_kind(param->type), value)) {
    report_wrong_kind(param, name, expr, value, reporter);
    return;
  }

  if (param->type == PXW_PARAM_CHOICE)
    pxw_check_choice(name, param->choices, value.literal, expr->span, reporter);
  else if (value.kind == PXW_VALUE_LIST && value.literal)
    check_length(param, name, value.literal, expr->span, reporter);
  else if (param->file && value.literal && reporter->files)
    pxw_table_files_load(reporter->files, value.literal, expr->span, reporter);

  /* A wrong choice, length or file cannot be clamped, so the group's callers are held to it too. */
  gboolean strict =
      param->choices || param->file || param->length > 0 || param->type == PXW_PARAM_COLOR;
  if (strict && value.uses && !g_ptr_array_find(value.uses, param, NULL))
    g_ptr_array_add(value.uses, (gpointer)param);
}
