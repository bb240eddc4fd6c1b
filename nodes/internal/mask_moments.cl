/// Mask Moments
/// Adds up a mask's weights, alone and times each pixel's position.
/// @reduce sum
/// @numbers across down area
Pixel mask_moments(Pixel image, Here here)
{
  float weight = saturate(luma(image)) * saturate(image.a);
  return rgba(weight * here.x, weight * here.y, weight, 0.0f);
}
