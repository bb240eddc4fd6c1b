/// Shrink Across
/// Keeps every factor-th column, averaged under a tent. The first and last columns lie wholly
/// outside the picture, so that repeating them is the same as repeating its edge.
/// @param factor 2 range(1, 256)
/// @let scale = 1 / (factor * factor)
/// @size ceil((image.width - 2) / factor) + 3, image.height
/// @taps 2 * factor - 1
/// @keeps opaque gray
Pixel shrink_across(Pixel so_far, int tap, Image image, Here here, int factor, float scale)
{
  int offset = tap - (factor - 1);
  Pixel column = fetch(image, ((int)here.x - 1) * factor + offset, (int)here.y);
  return add_weighted(so_far, column, (float)(factor - max(offset, -offset)) * scale);
}
