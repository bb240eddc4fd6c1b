/// Fit Slope
/// The slope of y against x by least squares, from the means of y, x, x × y and x × x. It tends to
/// 0 where x varies by less than the tolerance.
/// @param tolerance 0.1 range(0.001, 100)
/// @let epsilon = tolerance * tolerance
/// @keeps-first opaque
/// @keeps gray

float slope(float y, float x, float xy, float xx, float epsilon)
{
  return (xy - x * y) / (fmax(xx - x * x, 0.0f) + epsilon);
}

Pixel fit_slope(Pixel y, Pixel x, Pixel xy, Pixel xx, float epsilon)
{
  return rgba(slope(y.r, x.r, xy.r, xx.r, epsilon), slope(y.g, x.g, xy.g, xx.g, epsilon),
              slope(y.b, x.b, xy.b, xx.b, epsilon), y.a);
}
