/// Vignette
/// Darkens the picture toward its corners, outside an ellipse of the picture's own shape.
/// @param amount 0.5 range(-4, 1) slider(-1, 1) "1 fades to black; below 0 brightens, to correct a lens"
/// @param radius 0.4 range(0, 2) slider(0, 1) "Where it starts: 0 is the center, 1 the corners"
/// @param softness 0.6 range(0, 2) slider(0, 1) "How much further out it reaches its full amount"
/// @param x 0 slider(-1000, 1000) unit(px) "Moves the center to the right"
/// @param y 0 slider(-1000, 1000) unit(px) "Moves the center down"
/// @let step_x = sqrt(2) / image.width
/// @let step_y = sqrt(2) / image.height
/// @example amount=0.8
/// @keywords darken corners, falloff, spotlight
/// @keeps opaque gray
Pixel vignette(Pixel image, Here here, float amount, float radius, float softness, float x, float y,
               float step_x, float step_y)
{
  float out =
      hypot((here.x - 0.5f * here.width - x) * step_x, (here.y - 0.5f * here.height - y) * step_y);
  float t = soft_rise(out - radius, softness);
  float light = 1.0f - amount * t * t * (3.0f - 2.0f * t);
  return rgba(image.r * light, image.g * light, image.b * light, image.a);
}
