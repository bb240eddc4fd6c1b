/// Laplacian
/// Finds fine detail: the sum of the four nearest pixels, less four times the pixel itself. Flat
/// and evenly sloping areas give 0, and the bright side of an edge is negative.
/// @keywords edge detect, second derivative, curvature, focus measure
/// @reach 1
/// @keeps opaque gray
Pixel laplacian(Image image)
{
  Pixel center = near(image, 0, 0);
  Pixel across = add_weighted(near(image, -1, 0), near(image, 1, 0), 1.0f);
  Pixel down = add_weighted(near(image, 0, -1), near(image, 0, 1), 1.0f);
  Pixel sum = add_weighted(add_weighted(across, down, 1.0f), center, -4.0f);
  return rgba(sum.r, sum.g, sum.b, center.a);
}
