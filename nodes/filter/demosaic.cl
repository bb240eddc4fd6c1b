/// Demosaic
/// Makes a color picture from the gray mosaic of a camera's Bayer sensor, by the gradient-corrected
/// interpolation of Malvar, He and Cutler. Read the mosaic with raw=true.
/// @param pattern "rggb" choices("rggb", "grbg", "gbrg", "bggr")
///   "The colors of the top left 2x2 pixels, in reading order"
/// @example pattern="grbg"
/// @keywords debayer, bayer, raw, sensor, color filter array, cfa
/// @reach 2
/// @keeps opaque

// The weights of the two pixels at a distance to either side. A repeated edge would have the wrong
// color, so a pixel outside the picture leaves its weight to the opposite one.
typedef struct {
  float before, after;
} Pair;

Pair pair_at(float position, float size, float away)
{
  float shift = (position + away > size ? 1.0f : 0.0f) - (position < away ? 1.0f : 0.0f);
  Pair pair = {1.0f + shift, 1.0f - shift};
  return pair;
}

float sum_across(Image image, Here here, int dx, int dy)
{
  Pair pair = pair_at(here.x, here.width, (float)dx);
  return pair.before * luma(near(image, -dx, dy)) + pair.after * luma(near(image, dx, dy));
}

float sum_down(Image image, Here here, int dy)
{
  Pair pair = pair_at(here.y, here.height, (float)dy);
  return pair.before * luma(near(image, 0, -dy)) + pair.after * luma(near(image, 0, dy));
}

Pixel demosaic(Image image, Here here, int pattern)
{
  Pixel center = near(image, 0, 0);
  Pair rows = pair_at(here.y, here.height, 1.0f);
  float own = luma(center);
  float across = sum_across(image, here, 1, 0), far_across = sum_across(image, here, 2, 0);
  float down = sum_down(image, here, 1), far_down = sum_down(image, here, 2);
  float corners =
      rows.before * sum_across(image, here, 1, -1) + rows.after * sum_across(image, here, 1, 1);

  // Named for where the nearest pixels of the missing color are.
  float from_sides = (4.0f * own + 2.0f * (across + down) - far_across - far_down) * 0.125f;
  float from_corners = (6.0f * own + 2.0f * corners - 1.5f * (far_across + far_down)) * 0.125f;
  float from_row = (5.0f * own + 4.0f * across - corners - far_across + 0.5f * far_down) * 0.125f;
  float from_column = (5.0f * own + 4.0f * down - corners - far_down + 0.5f * far_across) * 0.125f;

  // The choices are in the order of red's place among the four pixels.
  bool red_column = ((int)here.x & 1) == (pattern & 1), red_row = ((int)here.y & 1) == pattern >> 1;
  bool green = red_column != red_row;
  float of_row = green ? from_row : own, of_other_row = green ? from_column : from_corners;
  return rgba(red_row ? of_row : of_other_row, green ? own : from_sides,
              red_row ? of_other_row : of_row, center.a);
}
