/// Similarity Terms
/// The four terms whose local means give SSIM. The squared difference stands in for the product,
/// so that rounding cannot make equal pictures differ.
Pixel similarity_terms(Pixel image, Pixel other)
{
  float x = luma(image), y = luma(other);
  return rgba(x, y, x * x + y * y, (x - y) * (x - y));
}
