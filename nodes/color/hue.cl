/// Hue
/// Turns all colors around the color wheel, keeping the mean of red, green and blue.
/// @param angle 0 slider(-180, 180) unit(deg) "120 turns red into green, and green into blue"
/// @let along = cos(radians(angle))
/// @let across = sin(radians(angle)) / sqrt(3)
/// @example angle=60
/// @keywords hue shift, rotate, recolor
/// @affine
/// @keeps opaque gray
Pixel hue(Pixel image, float along, float across)
{
  float mean = (image.r + image.g + image.b) * (1.0f / 3.0f);
  return rgba(lerp(mean, image.r, along) + (image.b - image.g) * across,
              lerp(mean, image.g, along) + (image.r - image.b) * across,
              lerp(mean, image.b, along) + (image.g - image.r) * across, image.a);
}
