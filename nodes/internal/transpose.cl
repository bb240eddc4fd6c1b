/// Transpose
/// Makes the rows columns.
/// @size image.height, image.width
/// @keeps opaque gray
Pixel transpose(Image image, Here here)
{
  return fetch(image, (int)here.y, (int)here.x);
}
