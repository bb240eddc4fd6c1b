/// Push Away
/// Adds a multiple of a picture's difference from another.
/// @param amount 1
/// @keeps-first opaque
/// @keeps gray
Pixel push_away(Pixel image, Pixel other, float amount)
{
  return rgba(image.r + amount * (image.r - other.r), image.g + amount * (image.g - other.g),
              image.b + amount * (image.b - other.b), image.a);
}
