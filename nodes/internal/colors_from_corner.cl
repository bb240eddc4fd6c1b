/// Colors from Corner
/// The image's size and alpha, with the colors of the top left corner of a larger picture.
/// @keeps gray
/// @keeps-first opaque
Pixel colors_from_corner(Pixel image, Image larger, Here here)
{
  Pixel p = fetch(larger, (int)here.x, (int)here.y);
  return rgba(p.r, p.g, p.b, image.a);
}
