/// Gradient Products
/// The entries xx, yy and xy of the structure tensor, from gray_gradient.
/// @makes opaque
Pixel gradient_products(Pixel gradient)
{
  return rgba(gradient.r * gradient.r, gradient.g * gradient.g, gradient.r * gradient.g, 1.0f);
}
