/// Flow Tensor
/// The products of a gray picture's slopes: across squared, across times down, and down squared.
/// @reach 1
/// @makes opaque
Pixel flow_tensor(Image now)
{
  float gx = 0.5f * (near(now, 1, 0).r - near(now, -1, 0).r);
  float gy = 0.5f * (near(now, 0, 1).r - near(now, 0, -1).r);
  return rgba(gx * gx, gx * gy, gy * gy, 1.0f);
}
