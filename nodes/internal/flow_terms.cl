/// Flow Terms
/// The right-hand side of Lucas and Kanade's equations, linearized about each pixel's own flow.
/// @makes opaque
Pixel flow_terms(Pixel flow, Image now, Image before, Here here)
{
  int x = (int)here.x, y = (int)here.y;
  float gx = 0.5f * (fetch(now, x + 1, y).r - fetch(now, x - 1, y).r);
  float gy = 0.5f * (fetch(now, x, y + 1).r - fetch(now, x, y - 1).r);
  Pixel origin = sample(before, here.x - flow.r, here.y - flow.g);

  // Where the pixel came from outside the picture, it votes for the flow that it has.
  float mismatch = origin.a * (origin.r - fetch(now, x, y).r);
  float along = gx * flow.r + gy * flow.g + mismatch;
  return rgba(gx * along, gy * along, 0.0f, 1.0f);
}
