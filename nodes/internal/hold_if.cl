/// Hold If
/// Picks the held picture or the new one.
/// @param hold false
/// @keeps-first opaque
Pixel hold_if(Pixel image, Pixel held, bool hold)
{
  return rgba(hold ? held.r : image.r, hold ? held.g : image.g, hold ? held.b : image.b,
              hold ? held.a : image.a);
}
