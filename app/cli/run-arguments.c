#include "cli/run-arguments.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "catalog/override.h"

#define MAX_FRAME G_MAXINT32
#define MIN_RATE 0.001
#define MAX_RATE 100000

static gboolean parse_integer(const char *text, gint64 low, gint64 high, gint64 *value)
{
  return g_ascii_string_to_signed(text, 10, low, high, value, NULL);
}

gboolean pxw_run_parse_frames(const char *text, gint64 *first, gint64 *end, GError **error)
{
  if (!text)
    return TRUE;

  g_auto(GStrv) parts = g_strsplit(text, ":", -1);
  if (g_strv_length(parts) == 2 && (!*parts[0] || parse_integer(parts[0], 0, MAX_FRAME, first)) &&
      (!*parts[1] || (parse_integer(parts[1], 0, MAX_FRAME, end) && *end > *first)))
    return TRUE;
  return pxw_fail_usage(error,
                        _("--frames takes FIRST:END, counted from 0 and with END left out, such as "
                          "0:100, not '%s'."),
                        text);
}

static gboolean parse_decimal_rate(const char *text, PxwRatio *rate)
{
  char *rest;
  double value = g_ascii_strtod(text, &rest);
  if (*rest || !(value >= MIN_RATE && value <= MAX_RATE))
    return FALSE;
  *rate = pxw_rate_from_decimal(value);
  return TRUE;
}

static gboolean parse_fraction_rate(const char *text, PxwRatio *rate)
{
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  gint64 numerator, denominator;
  if (g_strv_length(parts) != 2 || !parse_integer(parts[0], 1, G_MAXINT, &numerator) ||
      !parse_integer(parts[1], 1, G_MAXINT, &denominator))
    return FALSE;

  double value = (double)numerator / (double)denominator;
  *rate = (PxwRatio){(int)numerator, (int)denominator};
  return value >= MIN_RATE && value <= MAX_RATE;
}

gboolean pxw_run_parse_rate(const char *text, PxwRatio *rate, GError **error)
{
  return !text || parse_decimal_rate(text, rate) || parse_fraction_rate(text, rate) ||
         pxw_fail_usage(
             error, _("--rate takes frames a second, such as 25, 29.97 or 30000/1001, not '%s'."),
             text);
}

gboolean pxw_run_parse_quality(const char *text, int *quality, GError **error)
{
  gint64 value = *quality;
  if (text && !parse_integer(text, 0, 100, &value))
    return pxw_fail_usage(error, _("--quality takes a whole number from 0 to 100, not '%s'."),
                          text);
  *quality = (int)value;
  return TRUE;
}

/* The node that "NODE=..." names, if the graph has it. */
static const PxwNode *find_named_node(const PxwGraph *graph, const char *value)
{
  const char *equals = strchr(value, '=');
  g_autofree char *name = equals ? g_strndup(value, (gsize)(equals - value)) : NULL;
  const PxwNode *node = name ? pxw_graph_find_node(graph, name) : NULL;
  return node && node->type ? node : NULL;
}

/* The main input, or the first output that has not been named. */
static const PxwNode *find_default_node(const PxwGraph *graph, PxwNodeKind kind, GHashTable *table)
{
  if (kind == PXW_NODE_INPUT)
    return pxw_graph_get_main_input(graph);

  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(graph, kind);
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    if (!g_hash_table_contains(table, node->statement->name))
      return node;
  }
  return nodes->len > 0 ? nodes->pdata[0] : NULL;
}

static gboolean assign(GHashTable *table, const PxwNode *node, PxwNodeKind kind, const char *text,
                       GError **error)
{
  const char *option = kind == PXW_NODE_INPUT ? "-i" : "-o";
  const char *type = kind == PXW_NODE_INPUT ? "input" : "output";

  if (!node)
    return pxw_fail_usage(error, _("The graph has no %s node for %s. Add one, as in '%s'."), type,
                          option, kind == PXW_NODE_INPUT ? "src = input()" : "out = output(NODE)");
  const char *name = node->statement->name;
  if (node->type->kind != kind)
    return pxw_fail_usage(error, _("%s takes an %s node, and '%s' is not one."), option, type,
                          name);
  if (!*text)
    return pxw_fail_usage(error, _("%s gives an empty name for '%s'."), option, name);

  const char *earlier = g_hash_table_lookup(table, name);
  if (!earlier)
    return g_hash_table_insert(table, (gpointer)name, (gpointer)text);
  g_autofree char *first = g_filename_display_name(earlier),
                  *second = g_filename_display_name(text);
  return pxw_fail_usage(error,
                        _("%s is given twice for '%s': '%s' and '%s'. Give each the name of one of "
                          "the graph's nodes, as in %s NODE=FILE."),
                        option, name, first, second, option);
}

GHashTable *pxw_run_assign(const PxwGraph *graph, PxwNodeKind kind, char *const *values,
                           GError **error)
{
  g_autoptr(GHashTable) table = g_hash_table_new(g_str_hash, g_str_equal);

  for (char *const *value = values; value && *value; value++) {
    const PxwNode *node = find_named_node(graph, *value);
    if (node && !assign(table, node, kind, strchr(*value, '=') + 1, error))
      return NULL;
  }
  for (char *const *value = values; value && *value; value++)
    if (!find_named_node(graph, *value) &&
        !assign(table, find_default_node(graph, kind, table), kind, *value, error))
      return NULL;
  return g_steal_pointer(&table);
}

void pxw_run_assign_set_paths(const PxwGraph *graph, PxwNodeKind kind, char *const *settings,
                              GHashTable *table)
{
  const char *param = kind == PXW_NODE_INPUT ? "source" : "target";
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(graph, kind);

  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    char *text = pxw_graph_get_literal(graph, node, param)->text;
    if (*text && !g_hash_table_contains(table, node->statement->name) &&
        pxw_override_gives(graph, node, param, (const char *const *)settings))
      g_hash_table_insert(table, node->statement->name, text);
  }
}
