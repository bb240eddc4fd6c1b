/// Shrink Down
/// Keeps every factor-th row, averaged under a tent. The first and last rows lie wholly outside the
/// picture, so that repeating them is the same as repeating its edge.
/// @param factor 2 range(1, 256)
/// @let scale = 1 / (factor * factor)
/// @size image.width, ceil((image.height - 2) / factor) + 3
/// @taps 2 * factor - 1
/// @keeps opaque gray
Pixel shrink_down(Pixel so_far, int tap, Image image, Here here, int factor, float scale)
{
  int offset = tap - (factor - 1);
  Pixel row = fetch_row(image, ((int)here.y - 1) * factor + offset);
  return add_weighted(so_far, row, (float)(factor - max(offset, -offset)) * scale);
}
