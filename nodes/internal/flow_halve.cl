/// Flow Halve
/// The next level of a gray pyramid, averaged under a tent.
/// @size image.width / 2, image.height / 2
/// @makes opaque gray
Pixel flow_halve(Image image, Here here)
{
  float sum = 0.0f;
  for (int dy = -1; dy <= 2; dy++)
    for (int dx = -1; dx <= 2; dx++)
      sum += (dx == 0 || dx == 1 ? 0.375f : 0.125f) * (dy == 0 || dy == 1 ? 0.375f : 0.125f) *
             fetch(image, 2 * (int)here.x + dx, 2 * (int)here.y + dy).r;
  return rgba(sum, sum, sum, 1.0f);
}
