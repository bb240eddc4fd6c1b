/// Luma as Complex
/// Puts luma times alpha in the even columns, and an imaginary part of 0 in the odd ones.
/// @size 2 * image.width, image.height
/// @makes opaque gray
/// @keywords fft
Pixel luma_as_complex(Image image, Here here)
{
  int x = (int)here.x;
  Pixel p = fetch(image, x >> 1, (int)here.y);
  float y = x & 1 ? 0.0f : luma(p) * p.a;
  return rgba(y, y, y, 1.0f);
}
