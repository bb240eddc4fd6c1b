/// Mean of Neighbors
/// Divides sums of color by the sum of their weights, which is in the place of alpha. The image
/// gives the alpha, and the color where nothing had weight.
/// @keeps-first opaque
/// @keeps gray
Pixel mean_of_neighbors(Pixel image, Pixel sums)
{
  Pixel mean = sums.a > 1e-20f ? unpremultiplied(sums) : image;
  return rgba(mean.r, mean.g, mean.b, image.a);
}
