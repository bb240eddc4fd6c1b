/// Choose Guide
/// The colors of a guide, or of the image if it is alone, with the size and alpha of the image.
/// @input guide optional
/// @param alone false
/// @keeps-first opaque
/// @keeps gray
Pixel choose_guide(Pixel image, Pixel guide, bool alone)
{
  return alone ? image : rgba(guide.r, guide.g, guide.b, image.a);
}
