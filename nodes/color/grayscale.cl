/// Grayscale
/// Replaces each color by its luma. Later nodes then work on one channel instead of three.
/// @keywords greyscale, monochrome, black and white, luma, desaturate
/// @affine
/// @keeps opaque
/// @makes gray
Pixel grayscale(Pixel image)
{
  float y = luma(image);
  return rgba(y, y, y, image.a);
}
