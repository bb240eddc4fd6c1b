#include "catalog/signature.h"

#include "catalog/node-type-private.h"
#include "catalog/param-check.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The slider's end for a default that depends on a picture's size. */
#define COMPUTED_SLIDER_HIGH 4096

void pxw_signature_add_input(PxwHeader *header, PxwNames *names, const char *name, PxwSpan span,
                             gboolean whole)
{
  if (!pxw_names_add(names, name, span, (PxwValue){PXW_VALUE_IMAGE}, header->reporter))
    return;
  const PxwInputTag *tag = pxw_header_find_input(header, name);
  PxwInput input = {
      .name = g_strdup(name),
      .help = g_strdup(tag && tag->help ? tag->help : ""),
      .whole = whole,
      .optional = tag && tag->optional,
  };
  g_array_append_val(header->type->inputs, input);
}

static char *zero_text(PxwParamType type, guint length)
{
  switch (type) {
  case PXW_PARAM_BOOL:
    return g_strdup("false");
  case PXW_PARAM_TEXT:
    return g_strdup("\"\"");
  case PXW_PARAM_COLOR:
    return g_strdup("[0, 0, 0]");
  case PXW_PARAM_LIST: {
    GString *text = g_string_new("[0");
    for (guint i = 1; i < length; i++)
      g_string_append(text, ", 0");
    return g_string_free(g_string_append_c(text, ']'), FALSE);
  }
  default:
    return g_strdup("0");
  }
}

/* Moves what `tag` says, if there is one, into a parameter that has no type yet. */
static PxwParam take_param(PxwParamTag *tag, const char *name)
{
  PxwParam param = {.low = -INFINITY, .high = INFINITY};
  if (tag) {
    param = tag->param;
    tag->param = (PxwParam){.name = param.name, .lettering = param.lettering};
  }
  param.name = g_strdup(name);
  if (!param.help)
    param.help = g_strdup("");
  return param;
}

static void set_fallback(PxwParam *param, const PxwParamDeclaration *declaration, const char *text)
{
  const PxwExpr *declared = declaration->fallback;
  if (declared) {
    param->fallback_text =
        g_strndup(text + declared->span.start, declared->span.end - declared->span.start);
  } else if (!param->owned_fallback) {
    param->fallback_text = zero_text(declaration->type, declaration->length);
    param->owned_fallback = pxw_expr_parse_all(param->fallback_text, NULL);
  }
  param->fallback = declared ? declared : param->owned_fallback;
}

static PxwParamType type_of_value(PxwValueKind kind)
{
  switch (kind) {
  case PXW_VALUE_BOOLEAN:
    return PXW_PARAM_BOOL;
  case PXW_VALUE_STRING:
    return PXW_PARAM_TEXT;
  case PXW_VALUE_LIST:
    return PXW_PARAM_LIST;
  default:
    return PXW_PARAM_FLOAT;
  }
}

/* Narrows the type by the tag's words; returns the first that does not suit it, or NULL. */
static const char *apply_words(PxwParam *param, const PxwParamTag *tag, gboolean typed)
{
  if (param->or_empty && param->type != PXW_PARAM_FLOAT)
    return "or_empty";
  if (param->file || param->lettering) {
    if (!typed || param->type != PXW_PARAM_LIST || param->length > 0)
      return param->file ? "file" : "lettering";
    param->type = PXW_PARAM_TEXT;
  }
  if (param->choices) {
    if (param->type != (typed ? PXW_PARAM_INT : PXW_PARAM_TEXT)) {
      g_clear_pointer(&param->choices, g_strfreev);
      return "choices";
    }
    param->type = PXW_PARAM_CHOICE;
  }
  if (tag->integer) {
    if (pxw_param_value_kind(param->type) != PXW_VALUE_NUMBER)
      return "integer";
    param->type = PXW_PARAM_INT;
  }
  if (tag->color) {
    if (param->type != (typed ? PXW_PARAM_COLOR : PXW_PARAM_LIST))
      return "color";
    param->type = PXW_PARAM_COLOR;
  }
  return NULL;
}

/* Without slider() a slider spans the range; an open end lies a little past the default. */
static void choose_slider(PxwParam *param)
{
  gboolean given = param->slider_low < param->slider_high;
  double low = given ? fmax(param->slider_low, param->low) : param->low;
  double high = given ? fmin(param->slider_high, param->high) : param->high;
  if (low >= high) {
    low = param->low;
    high = param->high;
  }

  const PxwExpr *fallback = param->fallback;
  gboolean computed = fallback->kind == PXW_EXPR_NAME || fallback->kind == PXW_EXPR_CALL;
  double twice = computed ? COMPUTED_SLIDER_HIGH : 2 * fallback->number;
  double least_width = param->type == PXW_PARAM_INT ? 10 : 1;
  if (!isfinite(low))
    low = fmin(fmin(0, twice), high - least_width);
  if (!isfinite(high))
    high = fmax(twice, fmax(low, 0) + least_width);
  param->slider_low = low;
  param->slider_high = high;
}

PxwSymbol *pxw_signature_add_param(PxwHeader *header, PxwNames *names,
                                   const PxwParamDeclaration *declaration)
{
  PxwReporter *reporter = header->reporter;
  PxwParamTag *tag = pxw_header_find_param(header, declaration->name);
  PxwParam param = take_param(tag, declaration->name);
  set_fallback(&param, declaration, header->text);

  PxwValue value = pxw_type_expr(names, param.fallback, reporter);
  param.type = declaration->typed ? declaration->type : type_of_value(value.kind);
  param.length = declaration->length;
  const char *misfit = tag ? apply_words(&param, tag, declaration->typed) : NULL;
  if (misfit) {
    pxw_report(reporter, tag->span, _("'%s' does not suit the type of '%s'."), misfit, param.name);
  } else if (param.file && value.kind == PXW_VALUE_STRING && *param.fallback->text) {
    pxw_report(reporter, param.fallback->span,
               _("Only a graph can name a file. Make the default of '%s' \"\"."), param.name);
  } else {
    pxw_check_param(&param, param.name, param.fallback, value, reporter);
    pxw_check_range(&param, param.fallback, reporter);
  }
  choose_slider(&param);

  /* A default string or list is also checked against whatever the parameter is passed to. */
  PxwValue own = {.kind = pxw_param_value_kind(param.type), .choices = param.choices};
  if (own.kind == value.kind && (own.kind == PXW_VALUE_STRING || own.kind == PXW_VALUE_LIST))
    own.literal = value.literal;
  PxwSymbol *symbol = pxw_names_add(names, param.name, declaration->span, own, reporter);
  if (symbol)
    g_array_append_val(header->type->params, param);
  else
    pxw_param_clear(&param);
  return symbol;
}

static void report_stray_tag(const PxwHeader *header, const char *name, PxwSpan span,
                             gboolean input)
{
  const PxwNodeType *type = header->type;
  pxw_report(header->reporter, span,
             input ? _("'%s' has no input '%s'.") : _("'%s' has no parameter '%s'."), type->name,
             name);
  g_autoptr(GPtrArray) names = pxw_node_type_list_arguments(type);
  if (input)
    g_ptr_array_set_size(names, (int)type->inputs->len);
  else
    g_ptr_array_remove_range(names, 0, type->inputs->len);
  pxw_report_candidates(header->reporter, name, names);
}

static gboolean has_param(const PxwNodeType *type, const char *name, PxwParamType wanted)
{
  int index = pxw_node_type_find_param(type, name);
  return index >= 0 && g_array_index(type->params, PxwParam, index).type == wanted;
}

static void check_lettering(const PxwHeader *header)
{
  const PxwNodeType *type = header->type;
  if (has_param(type, "font", PXW_PARAM_TEXT) && has_param(type, "size", PXW_PARAM_FLOAT) &&
      has_param(type, "align", PXW_PARAM_CHOICE))
    return;
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    if (param->lettering)
      pxw_report(header->reporter, pxw_header_find_param(header, param->name)->span,
                 _("'lettering' needs three more parameters: a string 'font', a number 'size' and "
                   "a choice 'align'."));
  }
}

void pxw_signature_check_tags(const PxwHeader *header)
{
  check_lettering(header);
  for (guint i = 0; i < header->inputs->len; i++) {
    const PxwInputTag *tag = &g_array_index(header->inputs, PxwInputTag, i);
    if (pxw_node_type_find_input(header->type, tag->name) < 0)
      report_stray_tag(header, tag->name, tag->span, TRUE);
  }
  for (guint i = 0; i < header->params->len; i++) {
    const PxwParamTag *tag = &g_array_index(header->params, PxwParamTag, i);
    if (pxw_node_type_find_param(header->type, tag->param.name) < 0)
      report_stray_tag(header, tag->param.name, tag->span, FALSE);
  }
}
