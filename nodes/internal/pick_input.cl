/// Pick Input
/// One of two pictures, chosen anew in each frame.
/// @param on false
/// @keeps opaque gray
Pixel pick_input(Pixel image, Pixel other, bool on)
{
  return on ? other : image;
}
