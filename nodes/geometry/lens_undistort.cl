/// Lens Undistort
/// Straightens the lines that a lens has bent. It takes the numbers of an OpenCV camera calibration
/// as they are. Without a calibration, move k1 until straight things look straight.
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
/// @param zoom 1 range(0.01, 100) slider(0.5, 2) "Enlarges the straightened picture; below 1, more of its edges show"
/// @let step_x = 1 / (fx * zoom)
/// @let step_y = 1 / (fy * zoom)
/// @example k1=-0.4
/// @keywords barrel, pincushion, calibration, lens correction, Brown-Conrady
/// @keeps gray
Pixel lens_undistort(Image image, Here here, float k1, float k2, float p1, float p2, float k3,
                     float k4, float k5, float k6, float fx, float fy, float cx, float cy,
                     float step_x, float step_y)
{
  LensModel lens = {k1, k2, p1, p2, k3, k4, k5, k6};
  float center_x = cx + 0.5f, center_y = cy + 0.5f;
  LensPoint seen = through_lens(lens, (here.x - center_x) * step_x, (here.y - center_y) * step_y);
  return sample(image, center_x + fx * seen.x, center_y + fy * seen.y);
}
