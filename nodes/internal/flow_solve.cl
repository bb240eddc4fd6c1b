/// Flow Solve
/// Solves for the flow. Where the picture is too flat to tell, the estimate so far stands.
/// @makes opaque
Pixel flow_solve(Pixel flow, Pixel tensor, Pixel terms)
{
  const float doubt = 1e-5f;
  float xx = tensor.r + doubt, xy = tensor.g, yy = tensor.b + doubt;
  float u = terms.r + doubt * flow.r, v = terms.g + doubt * flow.g;
  float scale = 1.0f / fmax(xx * yy - xy * xy, doubt * doubt);
  return rgba((yy * u - xy * v) * scale, (xx * v - xy * u) * scale, 0.0f, 1.0f);
}
