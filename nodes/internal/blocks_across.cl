/// Blocks Across
/// Averages each run of `size` columns into one. The last run may be shorter.
/// @param size 1 range(1, 4096)
/// @size image.width / size, image.height
/// @taps size
/// @keeps opaque gray
Pixel blocks_across(Pixel so_far, int tap, Image image, Here here, int size)
{
  int first = (int)here.x * size, count = min(size, image.width - first);
  return add_weighted(so_far, fetch(image, first + tap, (int)here.y),
                      tap < count ? 1.0f / (float)count : 0.0f);
}
