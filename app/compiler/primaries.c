#include "compiler/primaries.h"

#include <math.h>

/* Files round the same primaries in different ways. */
#define NEGLIGIBLE 0.001

typedef struct {
  double at[3][3];
} Matrix;

typedef struct {
  double at[3];
} Vector;

static const PxwPrimaries srgb = {{0.64F, 0.33F}, {0.3F, 0.6F}, {0.15F, 0.06F}, {0.3127F, 0.329F}};
static const Matrix bradford = {
    {{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};

static Matrix multiply(Matrix a, Matrix b)
{
  Matrix product = {0};
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      for (int k = 0; k < 3; k++)
        product.at[row][column] += a.at[row][k] * b.at[k][column];
  return product;
}

static Vector apply(Matrix m, Vector v)
{
  Vector product = {0};
  for (int row = 0; row < 3; row++)
    for (int k = 0; k < 3; k++)
      product.at[row] += m.at[row][k] * v.at[k];
  return product;
}

static Matrix diagonal(Vector v)
{
  return (Matrix){{{v.at[0], 0, 0}, {0, v.at[1], 0}, {0, 0, v.at[2]}}};
}

static double cofactor(Matrix m, int row, int column)
{
  int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
  return m.at[r1][c1] * m.at[r2][c2] - m.at[r1][c2] * m.at[r2][c1];
}

static Matrix invert(Matrix m)
{
  double determinant = 0;
  for (int column = 0; column < 3; column++)
    determinant += m.at[0][column] * cofactor(m, 0, column);
  Matrix inverse;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      inverse.at[column][row] = cofactor(m, row, column) / determinant;
  return inverse;
}

static Vector get_white(const PxwPrimaries *primaries)
{
  double x = primaries->white.x, y = primaries->white.y;
  return (Vector){{x / y, 1, (1 - x - y) / y}};
}

static Matrix to_xyz(const PxwPrimaries *primaries)
{
  PxwChromaticity r = primaries->red, g = primaries->green, b = primaries->blue;
  Matrix directions = {
      {{r.x, g.x, b.x}, {r.y, g.y, b.y}, {1.0 - r.x - r.y, 1.0 - g.x - g.y, 1.0 - b.x - b.y}}};
  return multiply(directions, diagonal(apply(invert(directions), get_white(primaries))));
}

/* From XYZ to the eye's responses, relative to those for white. */
static Matrix to_adapted(const PxwPrimaries *primaries)
{
  return multiply(invert(diagonal(apply(bradford, get_white(primaries)))), bradford);
}

static const PxwPrimaries *or_srgb(const PxwPrimaries *primaries)
{
  return pxw_primaries_equal(primaries, &(PxwPrimaries){0}) ? &srgb : primaries;
}

gboolean pxw_primaries_are_xyz(const PxwPrimaries *primaries)
{
  return pxw_primaries_equal(primaries, &(PxwPrimaries){{1, 0}, {0, 1}, {0, 0}, primaries->white});
}

gboolean pxw_primaries_find_matrix(const PxwPrimaries *from, const PxwPrimaries *to,
                                   double matrix[9])
{
  from = or_srgb(from);
  to = or_srgb(to);
  Matrix forth = to_xyz(from), back = to_xyz(to);
  if (!pxw_primaries_are_xyz(from) && !pxw_primaries_are_xyz(to)) {
    forth = multiply(to_adapted(from), forth);
    back = multiply(to_adapted(to), back);
  }

  Matrix whole = multiply(invert(back), forth);
  gboolean matters = FALSE;
  for (int i = 0; i < 9; i++) {
    matrix[i] = whole.at[i / 3][i % 3];
    if (!isfinite(matrix[i]))
      return FALSE;
    matters |= fabs(matrix[i] - (i / 3 == i % 3)) > NEGLIGIBLE;
  }
  return matters;
}
