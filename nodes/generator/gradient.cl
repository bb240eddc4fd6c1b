/// Gradient
/// Fades from one color to another: from edge to edge, or from the center to the corners.
/// @param start [0, 0, 0] slider(0, 1) "The color at the first edge, or at the center"
/// @param end [1, 1, 1] slider(0, 1) "The color at the far edge, or at the corners"
/// @param mode "linear" choices("linear", "radial") "Along a line, or in circles"
/// @param angle 0 slider(-180, 180) unit(deg) "Where a linear one is heading: 0 is to the right, 90 is down"
/// @param scale 1 range(0.001, 1000) slider(0.05, 2) "The length of the fade; 1 spans the picture"
/// @param x 0 slider(-1000, 1000) unit(px) "Moves it to the right"
/// @param y 0 slider(-1000, 1000) unit(px) "Moves it down"
/// @let cosine = cos(radians(angle))
/// @let sine = sin(radians(angle))
/// @opaque-if start.alpha == 1 && end.alpha == 1
/// @example start=[0.1, 0.2, 0.6], end=[1, 0.7, 0.3], angle=90
/// @keywords ramp, linear, radial, fade, background
Pixel gradient(Here here, Color start, Color end, int mode, float scale, float x, float y,
               float cosine, float sine)
{
  float dx = here.x - 0.5f * here.width - x, dy = here.y - 0.5f * here.height - y;
  float span = fabs(cosine) * here.width + fabs(sine) * here.height;
  float t = mode == MODE_RADIAL ? hypot(dx, dy) * (2.0f / (scale * hypot(here.width, here.height)))
                                : 0.5f + (dx * cosine + dy * sine) * (1.0f / (scale * span));
  return cross_fade(start, end, saturate(t));
}
