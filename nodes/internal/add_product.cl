/// Add Product
/// Adds a multiple of the product of two pictures' colors, and keeps alpha.
/// @input right optional
/// @param factor 1
/// @keeps-first opaque
/// @keeps gray
Pixel add_product(Pixel image, Pixel left, Pixel right, float factor)
{
  return rgba(image.r + factor * left.r * right.r, image.g + factor * left.g * right.g,
              image.b + factor * left.b * right.b, image.a);
}
