/// Lens Distort
/// Bends the picture as a lens would. With the same numbers, it undoes lens_undistort.
/// @param k1 0 range(-1000, 1000) slider(-1, 1) "The main bend: below 0 is a barrel, above 0 a pincushion"
/// @param k2 0 range(-1000, 1000) slider(-1, 1) "The bend farther out"
/// @param p1 0 range(-1, 1) slider(-0.05, 0.05) "The lens's tilt up or down"
/// @param p2 0 range(-1, 1) slider(-0.05, 0.05) "The lens's tilt sideways"
/// @param k3 0 range(-10000, 10000) slider(-1, 1) "The bend in the very corners"
/// @param k4 0 range(-1000, 1000) slider(-1, 1) "In the rational model, k1's counterpart in the divisor"
/// @param k5 0 range(-1000, 1000) slider(-1, 1) "The same for k2"
/// @param k6 0 range(-10000, 10000) slider(-1, 1) "The same for k3"
/// @param fx max(image.width, image.height) range(1, 10000000) slider(100, 8000) unit(px) "The focal length"
/// @param fy fx range(1, 10000000) slider(100, 8000) unit(px) "The vertical focal length, if it differs"
/// @param cx 0.5 * (image.width - 1) slider(0, 4096) unit(px) "The column of the lens's center; the first is 0"
/// @param cy 0.5 * (image.height - 1) slider(0, 4096) unit(px) "The row of the lens's center; the first is 0"
/// @param zoom 1 range(0.01, 100) slider(0.5, 2) "The zoom of the lens_undistort to undo; below 1 it enlarges"
/// @example k1=-0.4
/// @keywords barrel, pincushion, fisheye, bulge, calibration, Brown-Conrady
/// @keeps gray
Pixel lens_distort(Image image, Here here, float k1, float k2, float p1, float p2, float k3,
                   float k4, float k5, float k6, float fx, float fy, float cx, float cy, float zoom)
{
  LensModel lens = {k1, k2, p1, p2, k3, k4, k5, k6};
  float center_x = cx + 0.5f, center_y = cy + 0.5f, x, y;
  bool found = back_through_lens(lens, (here.x - center_x) / fx, (here.y - center_y) / fy, &x, &y);
  return only_if(found, sample(image, center_x + fx * zoom * x, center_y + fy * zoom * y));
}
