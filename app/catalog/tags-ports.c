/* The @param and @input tags. */
#include "catalog/tags.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean at_string(PxwTagCursor *cursor)
{
  return !pxw_tag_at_end(cursor) && cursor->text[cursor->offset] == '"';
}

static gboolean read_string(PxwTagCursor *cursor, char **string)
{
  g_autoptr(PxwExpr) expr = pxw_tag_read_expr(cursor);
  if (!expr)
    return FALSE;
  if (expr->kind != PXW_EXPR_STRING || *string)
    return pxw_tag_fail(cursor, expr->span);
  *string = g_utf8_make_valid(expr->text, -1);
  return TRUE;
}

static gboolean is_infinity(const PxwExpr *expr)
{
  return expr->kind == PXW_EXPR_NAME && g_str_equal(expr->text, "inf");
}

static gboolean read_bound(PxwTagCursor *cursor, double *bound)
{
  gboolean negative = pxw_tag_accept(cursor, '-');
  g_autoptr(PxwExpr) expr = pxw_tag_read_expr(cursor);
  if (!expr)
    return FALSE;
  if (expr->kind != PXW_EXPR_NUMBER && !is_infinity(expr)) {
    pxw_report(cursor->header->reporter, expr->span, _("A bound is a plain number, or 'inf'."));
    return FALSE;
  }
  *bound = (is_infinity(expr) ? INFINITY : expr->number) * (negative ? -1 : 1);
  return TRUE;
}

static gboolean read_bounds(PxwTagCursor *cursor, double *low, double *high)
{
  PxwSpan word = cursor->last;
  if (!pxw_tag_expect(cursor, '(') || !read_bound(cursor, low) || !pxw_tag_expect(cursor, ',') ||
      !read_bound(cursor, high) || !pxw_tag_expect(cursor, ')'))
    return FALSE;
  if (*low < *high)
    return TRUE;
  pxw_report(cursor->header->reporter, word, _("The first bound must be below the second."));
  return FALSE;
}

static gboolean read_unit(PxwTagCursor *cursor, PxwParam *param)
{
  g_clear_pointer(&param->unit, g_free);
  if (!pxw_tag_expect(cursor, '('))
    return FALSE;
  if (at_string(cursor))
    read_string(cursor, &param->unit);
  else
    param->unit = pxw_tag_read_name(cursor);
  return param->unit && pxw_tag_expect(cursor, ')');
}

static gboolean read_choices(PxwTagCursor *cursor, PxwParam *param)
{
  g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
  if (!pxw_tag_expect(cursor, '('))
    return FALSE;
  do {
    g_autofree char *choice = NULL;
    if (!read_string(cursor, &choice))
      return FALSE;
    g_strv_builder_add(choices, choice);
  } while (pxw_tag_accept(cursor, ','));
  g_strfreev(param->choices);
  param->choices = g_strv_builder_end(choices);
  return pxw_tag_expect(cursor, ')');
}

static gboolean read_file_format(PxwTagCursor *cursor, PxwParam *param)
{
  static const char *const formats[] = {"cube", NULL};
  param->file = TRUE;
  return pxw_tag_expect(cursor, '(') && pxw_tag_read_word(cursor, formats) >= 0 &&
         pxw_tag_expect(cursor, ')');
}

static gboolean read_param_option(PxwTagCursor *cursor, PxwParamTag *tag)
{
  enum {
    INTEGER,
    COLOR,
    RANGE,
    SLIDER,
    UNIT,
    CHOICES,
    TABLE_FILE,
    LETTERING,
    OR_EMPTY
  };
  static const char *const words[] = {"integer", "color", "range",     "slider",   "unit",
                                      "choices", "file",  "lettering", "or_empty", NULL};
  PxwParam *param = &tag->param;
  if (at_string(cursor))
    return read_string(cursor, &param->help);

  switch (pxw_tag_read_word(cursor, words)) {
  case INTEGER:
    tag->integer = TRUE;
    return TRUE;
  case COLOR:
    tag->color = TRUE;
    return TRUE;
  case RANGE:
    return read_bounds(cursor, &param->low, &param->high);
  case SLIDER:
    return read_bounds(cursor, &param->slider_low, &param->slider_high);
  case UNIT:
    return read_unit(cursor, param);
  case CHOICES:
    return read_choices(cursor, param);
  case TABLE_FILE:
    return read_file_format(cursor, param);
  case LETTERING:
    param->lettering = TRUE;
    return TRUE;
  case OR_EMPTY:
    param->or_empty = TRUE;
    return TRUE;
  default:
    return FALSE;
  }
}

static char *read_port_name(PxwTagCursor *cursor)
{
  g_autofree char *name = pxw_tag_read_name(cursor);
  if (name && (pxw_header_find_param(cursor->header, name) ||
               pxw_header_find_input(cursor->header, name))) {
    pxw_report(cursor->header->reporter, cursor->last, _("'%s' is described twice. Remove one."),
               name);
    return NULL;
  }
  return g_steal_pointer(&name);
}

static gboolean read_default(PxwTagCursor *cursor, PxwParam *param)
{
  /* In a group the default stands in the signature. */
  if (cursor->header->type->group) {
    cursor->usage = "@param NAME [integer] [color] [range(a, b)] [slider(a, b)] [unit(word)] "
                    "[choices(\"a\", ...)] [\"help\"]";
    return TRUE;
  }
  param->owned_fallback = pxw_tag_read_expr(cursor);
  if (!param->owned_fallback)
    return FALSE;
  param->fallback_text = g_strstrip(g_strndup(cursor->text + cursor->last.start - cursor->base,
                                              cursor->last.end - cursor->last.start));
  const PxwExpr *value = param->owned_fallback;
  gboolean left_out =
      value->kind == PXW_EXPR_CALL &&
      g_strv_contains((const char *const[]){"range", "slider", "unit", "choices", "file", NULL},
                      value->text);
  return !left_out || pxw_tag_fail(cursor, value->span);
}

gboolean pxw_tag_read_param(PxwTagCursor *cursor)
{
  PxwParamTag added = {
      .param = {.name = read_port_name(cursor), .low = -INFINITY, .high = INFINITY}};
  if (!added.param.name)
    return FALSE;
  added.span = cursor->last;
  GArray *tags = g_array_append_val(cursor->header->params, added);
  PxwParamTag *tag = &g_array_index(tags, PxwParamTag, tags->len - 1);

  if (!read_default(cursor, &tag->param))
    return FALSE;
  while (!pxw_tag_at_end(cursor))
    if (!read_param_option(cursor, tag))
      return FALSE;
  return TRUE;
}

gboolean pxw_tag_read_input(PxwTagCursor *cursor)
{
  static const char *const words[] = {"optional", NULL};
  PxwInputTag added = {.name = read_port_name(cursor)};
  if (!added.name)
    return FALSE;
  added.span = cursor->last;
  GArray *tags = g_array_append_val(cursor->header->inputs, added);
  PxwInputTag *tag = &g_array_index(tags, PxwInputTag, tags->len - 1);

  if (!pxw_tag_at_end(cursor) && !at_string(cursor)) {
    if (pxw_tag_read_word(cursor, words) < 0)
      return FALSE;
    tag->optional = TRUE;
  }
  return pxw_tag_at_end(cursor) || read_string(cursor, &tag->help);
}
