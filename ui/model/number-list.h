/* Lists of plain numbers, between .weld text and the GArrays of doubles that editors work on. */
#pragma once

#include "graph/expr.h"

#define pxw_number_at(numbers, i) g_array_index(numbers, double, i)

/* The entries of a list; NULL if `value` is something else, or if any of them is computed. */
GArray *pxw_number_list_read(const PxwExpr *value);
/* The same for the operands of a list or a call. */
GArray *pxw_number_list_read_operands(const PxwExpr *value);
/* "[1, 2]". */
char *pxw_number_list_format(const GArray *numbers);
/* The numbers with commas between them, after `open` and before `close`. */
char *pxw_number_list_join(const GArray *numbers, const char *open, const char *close);
/* Puts pairs of numbers in the order of their first. */
void pxw_number_list_sort_pairs(GArray *numbers);
/* A matrix of `columns` with a ring of zeros added (`rings` is 1), or its outer ring taken off
 * (-1). A side of 1 stays 1. */
GArray *pxw_number_list_add_rings(const GArray *matrix, int *columns, int rings);

double pxw_round_to(double number, int decimals);
