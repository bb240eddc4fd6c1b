#include "model/keyframes.h"

#include <math.h>

#include "graph/literal.h"

/* Times are written in milliseconds, which tells the frames of any usual video apart. */
#define TIME_DECIMALS 3
#define SAME_TIME 0.00051

GArray *pxw_keyframes_read(const PxwExpr *value)
{
  if (value->kind != PXW_EXPR_CALL || !g_str_equal(value->text, "keys") || value->n_operands == 0 ||
      value->n_operands % 2 != 0)
    return NULL;
  g_autoptr(GArray) keys = pxw_number_list_read_operands(value);
  for (guint i = 2; keys && i < keys->len; i += 2)
    if (pxw_number_at(keys, i) < pxw_number_at(keys, i - 2))
      return NULL;
  return g_steal_pointer(&keys);
}

int pxw_keyframes_find(const GArray *keys, double time)
{
  for (guint i = 0; i < keys->len; i += 2)
    if (fabs(pxw_number_at(keys, i) - time) < SAME_TIME)
      return (int)i / 2;
  return -1;
}

void pxw_keyframes_set(GArray *keys, double time, double value)
{
  int index = pxw_keyframes_find(keys, time);
  if (index >= 0) {
    pxw_number_at(keys, 2 * index + 1) = value;
    return;
  }
  const double key[] = {pxw_round_to(time, TIME_DECIMALS), value};
  pxw_number_list_sort_pairs(g_array_append_vals(keys, key, 2));
}

char *pxw_keyframes_format(const GArray *keys)
{
  return pxw_number_list_join(keys, "keys(", ")");
}

char *pxw_keyframes_format_without(const GArray *keys, guint index)
{
  if (keys->len == 2)
    return pxw_format_number(pxw_number_at(keys, 1));
  g_autoptr(GArray) rest = g_array_copy((GArray *)keys);
  return pxw_keyframes_format(g_array_remove_range(rest, 2 * index, 2));
}
