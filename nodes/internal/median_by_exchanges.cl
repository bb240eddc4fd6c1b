/// Median by Exchanges
/// A network of minima and maxima (Kolte, Smith and Su). Once a window's rows and then its columns
/// are sorted, the median is the middle one of three values on or beside the rising diagonal.
/// @param radius 1 range(0, 2) unit(px)
/// @reach radius
/// @keeps opaque gray

void order(float *low, float *high)
{
  float least = fmin(*low, *high);
  *high = fmax(*low, *high);
  *low = least;
}

void sort_three(float *a, float *b, float *c)
{
  order(a, b), order(b, c), order(a, b);
}

void sort_five(float *a, float *b, float *c, float *d, float *e)
{
  order(a, b), order(d, e), order(c, e), order(c, d), order(a, d);
  order(a, c), order(b, e), order(b, d), order(b, c);
}

float middle_of_3x3(Image image, int color)
{
  float v[3][3];
  for (int y = 0; y < 3; y++) {
    for (int x = 0; x < 3; x++)
      v[y][x] = color_at(near(image, x - 1, y - 1), color);
    sort_three(&v[y][0], &v[y][1], &v[y][2]);
  }
  for (int x = 0; x < 3; x++)
    sort_three(&v[0][x], &v[1][x], &v[2][x]);
  sort_three(&v[2][0], &v[1][1], &v[0][2]);
  return v[1][1];
}

float middle_of_5x5(Image image, int color)
{
  float v[5][5];
  for (int y = 0; y < 5; y++) {
    for (int x = 0; x < 5; x++)
      v[y][x] = color_at(near(image, x - 2, y - 2), color);
    sort_five(&v[y][0], &v[y][1], &v[y][2], &v[y][3], &v[y][4]);
  }
  for (int x = 0; x < 5; x++)
    sort_five(&v[0][x], &v[1][x], &v[2][x], &v[3][x], &v[4][x]);
  sort_five(&v[4][0], &v[3][1], &v[2][2], &v[1][3], &v[0][4]);
  float above = fmax(fmax(v[3][0], v[2][1]), fmax(v[1][2], v[0][3]));
  float below = fmin(fmin(v[4][1], v[3][2]), fmin(v[2][3], v[1][4]));
  sort_three(&above, &v[2][2], &below);
  return v[2][2];
}

// At radius 0, near() gives the same pixel for every offset.
float middle(Image image, int color, int radius)
{
  return radius == 2 ? middle_of_5x5(image, color) : middle_of_3x3(image, color);
}

Pixel median_by_exchanges(Image image, int radius)
{
  return rgba(middle(image, 0, radius), middle(image, 1, radius), middle(image, 2, radius),
              near(image, 0, 0).a);
}
