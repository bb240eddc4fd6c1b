/// Flow Colors
/// Shows a flow's direction as a hue, and its speed as brightness.
/// @param speed 8
/// @makes opaque
Pixel flow_colors(Pixel flow, float speed)
{
  float u = flow.r / speed, v = flow.g / speed, length = hypot(u, v);
  return rgba(0.5f * (length + u), 0.5f * length - 0.25f * u + 0.433f * v,
              0.5f * length - 0.25f * u - 0.433f * v, 1.0f);
}
