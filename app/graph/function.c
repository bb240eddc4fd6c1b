#include "graph/function.h"

#include "graph/error.h"
#include "graph/suggest.h"

#include <glib/gi18n-lib.h>

static const PxwFunction functions[] = {
    {"abs", 1, 1},           {"floor", 1, 1},
    {"ceil", 1, 1},          {"round", 1, 1},
    {"trunc", 1, 1},         {"sqrt", 1, 1},
    {"exp", 1, 1},           {"log", 1, 1},
    {"log2", 1, 1},          {"log10", 1, 1},
    {"sin", 1, 1},           {"cos", 1, 1},
    {"tan", 1, 1},           {"asin", 1, 1},
    {"acos", 1, 1},          {"atan", 1, 1},
    {"tanh", 1, 1},          {"radians", 1, 1},
    {"degrees", 1, 1},       {"sign", 1, 1},
    {"fract", 1, 1},         {"pow", 2, 2},
    {"atan2", 2, 2},         {"fmod", 2, 2},
    {"mod", 2, 2},           {"step", 2, 2},
    {"min", 2, G_MAXUINT},   {"max", 2, G_MAXUINT},
    {"hypot", 2, G_MAXUINT}, {"clamp", 3, 3},
    {"mix", 3, 3},           {"lerp", 3, 3},
    {"smoothstep", 3, 3},    {"keys", 2, G_MAXUINT, TRUE},
};

const PxwFunction *pxw_function_find(const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS(functions); i++)
    if (g_str_equal(functions[i].name, name))
      return &functions[i];
  return NULL;
}

static void set_unknown(const char *name, GError **error)
{
  const char *names[G_N_ELEMENTS(functions) + 1] = {NULL};

  for (guint i = 0; i < G_N_ELEMENTS(functions); i++)
    names[i] = functions[i].name;
  g_autofree char *hint = pxw_suggest(name, names);
  g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH, _("There is no function '%s'.%s"), name, hint);
}

gboolean pxw_function_check(const char *name, guint n_arguments, GError **error)
{
  const PxwFunction *function = pxw_function_find(name);

  if (!function) {
    set_unknown(name, error);
    return FALSE;
  }

  guint least = function->min_arguments;
  if (function->pairs && (n_arguments < least || n_arguments % 2 != 0))
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'%s' takes pairs of arguments, each a time and a value, but got %u."), name,
                n_arguments);
  else if (least == function->max_arguments && n_arguments != least)
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                g_dngettext(GETTEXT_PACKAGE, "'%s' takes %u argument, but got %u.",
                            "'%s' takes %u arguments, but got %u.", least),
                name, least, n_arguments);
  else if (n_arguments < least)
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'%s' takes %u or more arguments, but got %u."), name, least, n_arguments);
  else
    return TRUE;
  return FALSE;
}
