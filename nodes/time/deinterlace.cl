/// Deinterlace
/// Removes the combing of interlaced video: keeps one field, and makes each row of the other the
/// mean of the rows above and below.
/// @param field "top" choices("top", "bottom") "The field to keep; the top one has the first row"
/// @example field="top"
/// @keywords interlaced, comb, fields, bob
/// @reach 0, 1
/// @keeps opaque gray
Pixel deinterlace(Image image, Here here, int field)
{
  if (((int)here.y & 1) == field || here.height < 2.0f)
    return near(image, 0, 0);
  Pixel above = near(image, 0, here.y > 1.0f ? -1 : 1);
  Pixel below = near(image, 0, here.y < here.height - 1.0f ? 1 : -1);
  return unpremultiplied(mix_pixels(premultiplied(above), premultiplied(below), 0.5f));
}
