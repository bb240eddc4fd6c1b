/// Bilateral Sums
/// Sums neighbors by their nearness in place and color, for mean_of_neighbors. A wide disk is
/// sampled along a sunflower's spiral, which no regular texture lines up with. Its points thin out
/// as the bell curve falls, so they have equal weights.
/// @param sigma 2 range(0, 500) unit(px)
/// @param tolerance 0.2 range(0.001, 100)
/// @let radius = ceil(2 * sigma)
/// @let scattered = radius > 8
/// @let side = 2 * min(radius, 8) + 1
/// @let falloff = -0.5 / (tolerance * tolerance * log(2))
/// @table rightward side * side
/// @table downward side * side
/// @table weights side * side
/// @reach radius
/// @taps side * side
/// @keeps gray

#define GOLDEN_ANGLE 2.39996323f

// One coordinate of a point of the spiral; the first point is the center.
float on_spiral(int i, float sigma, int side, float turn)
{
  float share = (float)i / (float)(side * side) * (1.0f - exp(-2.0f));
  float away = sigma * sqrt(fmax(-2.0f * log(1.0f - share), 0.0f));
  return round(away * cos((float)i * GOLDEN_ANGLE - turn));
}

float rightward_entry(int i, float sigma, int side, bool scattered)
{
  return scattered ? on_spiral(i, sigma, side, 0.0f) : (float)(i % side - side / 2);
}

float downward_entry(int i, float sigma, int side, bool scattered)
{
  return scattered ? on_spiral(i, sigma, side, M_PI_2_F) : (float)(i / side - side / 2);
}

float weights_entry(int i, float sigma, int side, bool scattered)
{
  if (scattered)
    return 1.0f;
  int radius = side / 2, dx = i % side - radius, dy = i / side - radius, square = dx * dx + dy * dy;
  return square > radius * radius ? 0.0f : exp(-0.5f * (float)square / fmax(sigma * sigma, 1e-6f));
}

Pixel bilateral_sums(Pixel so_far, int tap, Image image, Table rightward, Table downward,
                     Table weights, float falloff)
{
  Pixel center = near(image, 0, 0);
  Pixel p = near(image, (int)entry(rightward, tap), (int)entry(downward, tap));
  float apart = fabs(p.r - center.r) + fabs(p.g - center.g) + fabs(p.b - center.b);
  return add_neighbor(so_far, p, entry(weights, tap) * exp2(falloff * apart * apart));
}
