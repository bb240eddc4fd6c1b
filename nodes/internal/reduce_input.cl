/// Reduce Input
/// Shrinks a source for a preview, quickly rather than well: it reads the middle of each block.
/// @param factor 2 integer range(1, 65536)
/// @size image.width / factor, image.height / factor
/// @keeps opaque gray
Pixel reduce_input(Image image, Here here, int factor)
{
  return sample(image, fmin(here.x * (float)factor, (float)image.width - 0.5f),
                fmin(here.y * (float)factor, (float)image.height - 0.5f));
}
