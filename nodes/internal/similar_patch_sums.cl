/// Similar Patch Sums
/// Sums neighbors for mean_of_neighbors. Each has the weight exp(-d / strength²), where d is the
/// mean squared difference between the patch around it and the patch around the pixel.
/// @param strength 0.06 range(0.001, 100)
/// @param radius 5 range(0, 32) unit(px)
/// @param patch 1 range(0, 3) unit(px)
/// @let falloff = -1 / (3 * pow((2 * patch + 1) * strength, 2) * log(2))
/// @let steps = min(radius, 10)
/// @reach radius + patch
/// @taps (2 * steps + 1) * (2 * steps + 1)
/// @specialize steps
/// @keeps gray

float squared_difference(Pixel p, Pixel q)
{
  return (p.r - q.r) * (p.r - q.r) + (p.g - q.g) * (p.g - q.g) + (p.b - q.b) * (p.b - q.b);
}

// Where the radius is more than the steps to it, the outer steps grow longer.
int offset_at(int step, int steps, int radius)
{
  return step + (radius - steps) * step * step * step / max(steps * steps * steps, 1);
}

Pixel similar_patch_sums(Pixel so_far, int tap, Image image, int radius, int steps, int patch,
                         float falloff)
{
  int dx = offset_at(tap % (2 * steps + 1) - steps, steps, radius);
  int dy = offset_at(tap / (2 * steps + 1) - steps, steps, radius);
  int side = 2 * patch + 1, i = 0;
  float apart = 0.0f;
  // The compiler unrolls a `for` only along with the taps, and these are too many.
  UNROLL
  while (i < side * side) {
    int x = i % side - patch, y = i / side - patch;
    apart += squared_difference(near(image, x, y), near(image, dx + x, dy + y));
    i++;
  }
  return add_neighbor(so_far, near(image, dx, dy), exp2(falloff * apart));
}
