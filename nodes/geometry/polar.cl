/// Polar
/// Unrolls a disk into a rectangle: across is the angle, clockwise from straight up, and down is the
/// distance from the center. With `inverse`, it rolls a rectangle up into a disk.
/// @param inverse false "Roll up instead"
/// @param width image.width integer range(1, 65536) slider(16, 4096) unit(px) "The width of the result"
/// @param height image.height integer range(1, 65536) slider(16, 4096) unit(px) "The height of the result"
/// @param x 0 slider(-1000, 1000) unit(px) "The disk's center, to the right of the picture's"
/// @param y 0 slider(-1000, 1000) unit(px) "The disk's center, below the picture's"
/// @param radius min(inverse ? width : image.width, inverse ? height : image.height) / 2 range(0.5, 1048576) slider(1, 2000) unit(px) "The disk's radius; by default the largest that fits"
/// @param angle 0 slider(-180, 180) unit(deg) "Where the disk is cut open, clockwise from straight up"
/// @let start = fract(angle / 360)
/// @size width, height
/// @example inverse=true
/// @keywords unwrap, radial, circle, little planet, dial, panorama
/// @specialize inverse
/// @keeps gray
Pixel polar(Image image, Here here, bool inverse, float x, float y, float radius, float start)
{
  float columns = (float)image.width, rows = (float)image.height, from_x, from_y;
  if (inverse) {
    float dx = here.x - (0.5f * here.width + x), dy = here.y - (0.5f * here.height + y);
    float turns = atan2(dx, 0.0f - dy) * (0.5f * M_1_PI_F) - start;
    // The limits keep the seam and the center from fading out, as the picture's edges would.
    from_x = clamp((turns - floor(turns)) * columns, 0.5f, columns - 0.5f);
    from_y = fmax(hypot(dx, dy) / radius * rows, 0.5f);
  } else {
    float around = 2.0f * M_PI_F * (here.x / here.width + start),
          out = here.y / here.height * radius;
    from_x = 0.5f * columns + x + out * sin(around);
    from_y = 0.5f * rows + y - out * cos(around);
  }
  return sample(image, from_x, from_y);
}
