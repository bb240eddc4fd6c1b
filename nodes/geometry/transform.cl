/// Transform
/// Scales and turns the picture about its center, then moves it. What is uncovered is transparent.
/// @param angle 0 slider(-180, 180) unit(deg) "Clockwise"
/// @param scale 1 range(0.001, 1000) slider(0.1, 4) "1 is unchanged"
/// @param x 0 slider(-1000, 1000) unit(px) "To the right"
/// @param y 0 slider(-1000, 1000) unit(px) "Downward"
/// @let cosine = cos(radians(angle)) / scale
/// @let sine = sin(radians(angle)) / scale
/// @example angle=15, scale=1.2
/// @keywords rotate, zoom, translate, move, shift, affine
/// @keeps gray
Pixel transform(Image image, Here here, float cosine, float sine, float x, float y)
{
  // A warp runs backward: it asks where each pixel of the result came from.
  float cx = 0.5f * here.width, cy = 0.5f * here.height;
  float dx = here.x - (cx + x), dy = here.y - (cy + y);
  return sample(image, cx + cosine * dx + sine * dy, cy - sine * dx + cosine * dy);
}
