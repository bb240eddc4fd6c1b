/// Sobel
/// Finds edges: the steepness of each channel, where a step from 0 to 1 gives 1.
/// @keywords edge detect, gradient, outline
/// @reach 1
/// @keeps opaque gray

// The eight neighbors in reading order; the center has no weight.
float steepness(float nw, float n, float ne, float w, float e, float sw, float s, float se)
{
  float falling = se - nw, rising = ne - sw;
  float gx = falling + rising + 2.0f * (e - w);
  float gy = falling - rising + 2.0f * (s - n);
  return 0.25f * sqrt(gx * gx + gy * gy);
}

Pixel sobel(Image image)
{
  Pixel nw = near(image, -1, -1), n = near(image, 0, -1), ne = near(image, 1, -1);
  Pixel w = near(image, -1, 0), center = near(image, 0, 0), e = near(image, 1, 0);
  Pixel sw = near(image, -1, 1), s = near(image, 0, 1), se = near(image, 1, 1);
  return rgba(steepness(nw.r, n.r, ne.r, w.r, e.r, sw.r, s.r, se.r),
              steepness(nw.g, n.g, ne.g, w.g, e.g, sw.g, s.g, se.g),
              steepness(nw.b, n.b, ne.b, w.b, e.b, sw.b, s.b, se.b), center.a);
}
