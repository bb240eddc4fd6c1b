/// Mean Square
/// The mean of the squares of red, green and blue.
/// @reduce mean
/// @numbers mean
/// @makes opaque gray
Pixel mean_square(Pixel image)
{
  float square = (image.r * image.r + image.g * image.g + image.b * image.b) * (1.0f / 3.0f);
  return rgba(square, square, square, 1.0f);
}
