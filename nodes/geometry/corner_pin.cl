/// Corner Pin
/// Moves the picture's corners to four points, in perspective. With `inverse` it goes the other way,
/// and flattens what lies between the points, such as a page photographed at a slant.
/// @param top_left_x 0 slider(0, 4096) unit(px) "The top left point, from the left edge"
/// @param top_left_y 0 slider(0, 4096) unit(px) "The top left point, from the top edge"
/// @param top_right_x image.width slider(0, 4096) unit(px) "The top right point, from the left edge"
/// @param top_right_y 0 slider(0, 4096) unit(px) "The top right point, from the top edge"
/// @param bottom_right_x image.width slider(0, 4096) unit(px) "The bottom right point, from the left edge"
/// @param bottom_right_y image.height slider(0, 4096) unit(px) "The bottom right point, from the top edge"
/// @param bottom_left_x 0 slider(0, 4096) unit(px) "The bottom left point, from the left edge"
/// @param bottom_left_y image.height slider(0, 4096) unit(px) "The bottom left point, from the top edge"
/// @param inverse false "Move the four points to the corners instead"
/// @param width image.width integer range(1, 65536) slider(16, 4096) unit(px) "The width of the result"
/// @param height image.height integer range(1, 65536) slider(16, 4096) unit(px) "The height of the result"
/// @let right_x = top_right_x - bottom_right_x
/// @let right_y = top_right_y - bottom_right_y
/// @let bottom_x = bottom_left_x - bottom_right_x
/// @let bottom_y = bottom_left_y - bottom_right_y
/// @let skew_x = top_left_x - bottom_left_x - right_x
/// @let skew_y = top_left_y - bottom_left_y - right_y
/// @let area = right_x * bottom_y - right_y * bottom_x
/// @let wu = (skew_x * bottom_y - skew_y * bottom_x) / area
/// @let wv = (right_x * skew_y - right_y * skew_x) / area
/// @let xu = (top_right_x - top_left_x) * (1 + wu)
/// @let yu = (top_right_y - top_left_y) * (1 + wu)
/// @let xv = (bottom_left_x - top_left_x) * (1 + wv)
/// @let yv = (bottom_left_y - top_left_y) * (1 + wv)
/// @size width, height
/// @example top_left_x=24, top_left_y=12
/// @keywords perspective, homography, keystone, quad, rectify, document scan, deskew
/// @specialize inverse
/// @keeps gray

// The point (u, v) of a unit square lies (xu u + xv v, yu u + yv v) / (1 + wu u + wv v) from the top
// left point (Heckbert, Fundamentals of Texture Mapping and Image Warping, 1989).
Pixel corner_pin(Image image, Here here, float top_left_x, float top_left_y, bool inverse, float xu,
                 float xv, float yu, float yv, float wu, float wv)
{
  float x, y;
  if (inverse) {
    float u = here.x / here.width, v = here.y / here.height, w = 1.0f + wu * u + wv * v;
    x = top_left_x + (xu * u + xv * v) / w;
    y = top_left_y + (yu * u + yv * v) / w;
  } else {
    float dx = here.x - top_left_x, dy = here.y - top_left_y;
    float u = yv * dx - xv * dy, v = xu * dy - yu * dx, w = xu * yv - xv * yu - wu * u - wv * v;
    x = (float)image.width * u / w;
    y = (float)image.height * v / w;
  }
  return sample(image, x, y);
}
