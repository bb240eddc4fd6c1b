/// Flow Double
/// Carries a flow to the next finer level of a pyramid. With no strength, it starts one at rest.
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @param strength 2
/// @size width, height
/// @makes opaque
Pixel flow_double(Image flow, Here here, float strength)
{
  Pixel coarse = sample(flow, 0.5f * here.x, 0.5f * here.y);
  return rgba(strength * coarse.r, strength * coarse.g, 0.0f, 1.0f);
}
