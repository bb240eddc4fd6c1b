/// Shrink Across
/// Keeps every factor-th column, averaged under a tent. The first and last columns lie wholly
/// outside the picture, so that repeating them is the same as repeating its edge.
/// @param factor 2 range(1, 256)
/// @let scale = 1 / (factor * factor)
/// @size ceil((image.width - 2) / factor) + 3, image.height
/// @keeps opaque gray
Pixel shrink_across(Image image, Here here, int factor, float scale)
{
  int center = ((int)here.x - 1) * factor, y = (int)here.y;
  float weight = (float)factor * scale;
  Pixel sum = add_weighted(transparent(), fetch(image, center, y), weight);
  for (int offset = 1; offset < factor; offset++) {
    Pixel pair =
        add_weighted(fetch(image, center - offset, y), fetch(image, center + offset, y), 1.0f);
    sum = add_weighted(sum, pair, weight - (float)offset * scale);
  }
  return sum;
}
