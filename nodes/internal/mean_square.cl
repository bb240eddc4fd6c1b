/// Mean Square
/// The mean of the squares of red, green and blue among finite pixels, as `total` / `share`.
/// @reduce mean mean
/// @numbers total share
Pixel mean_square(Pixel image)
{
  float square = (image.r * image.r + image.g * image.g + image.b * image.b) * (1.0f / 3.0f);
  return only_if(is_finite(square), rgba(square, 1.0f, 0.0f, 0.0f));
}
