#include "model/number-list.h"

#include <math.h>

#include "graph/literal.h"

GArray *pxw_number_list_read_operands(const PxwExpr *value)
{
  g_autoptr(GArray) numbers = g_array_new(FALSE, TRUE, sizeof(double));
  for (guint i = 0; i < value->n_operands; i++) {
    if (value->operands[i]->kind != PXW_EXPR_NUMBER)
      return NULL;
    g_array_append_val(numbers, value->operands[i]->number);
  }
  return g_steal_pointer(&numbers);
}

GArray *pxw_number_list_read(const PxwExpr *value)
{
  return value->kind == PXW_EXPR_LIST ? pxw_number_list_read_operands(value) : NULL;
}

char *pxw_number_list_join(const GArray *numbers, const char *open, const char *close)
{
  GString *text = g_string_new(open);
  for (guint i = 0; i < numbers->len; i++) {
    g_autofree char *number = pxw_format_number(pxw_number_at(numbers, i));
    g_string_append_printf(text, "%s%s", i == 0 ? "" : ", ", number);
  }
  return g_string_free(g_string_append(text, close), FALSE);
}

char *pxw_number_list_format(const GArray *numbers)
{
  return pxw_number_list_join(numbers, "[", "]");
}

static int compare_first(gconstpointer a, gconstpointer b, gpointer data)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void pxw_number_list_sort_pairs(GArray *numbers)
{
  g_qsort_with_data(numbers->data, (int)numbers->len / 2, 2 * sizeof(double), compare_first, NULL);
}

GArray *pxw_number_list_add_rings(const GArray *matrix, int *columns, int rings)
{
  int width = *columns, height = (int)matrix->len / width;
  int new_width = MAX(width + 2 * rings, 1), new_height = MAX(height + 2 * rings, 1);
  GArray *resized = g_array_new(FALSE, TRUE, sizeof(double));
  for (int i = 0; i < new_width * new_height; i++) {
    int x = i % new_width - (new_width - width) / 2, y = i / new_width - (new_height - height) / 2;
    gboolean inside = x >= 0 && x < width && y >= 0 && y < height;
    double weight = inside ? pxw_number_at(matrix, y * width + x) : 0;
    g_array_append_val(resized, weight);
  }
  *columns = new_width;
  return resized;
}

double pxw_round_to(double number, int decimals)
{
  double scale = pow(10, decimals);
  return round(number * scale) / scale + 0.0; /* adding 0 turns -0 into 0 */
}
