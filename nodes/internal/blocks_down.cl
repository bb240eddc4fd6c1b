/// Blocks Down
/// Averages each run of `size` rows into one. The last run may be shorter.
/// @param size 1 range(1, 4096)
/// @size image.width, image.height / size
/// @taps size
/// @keeps opaque gray
Pixel blocks_down(Pixel so_far, int tap, Image image, Here here, int size)
{
  int first = (int)here.y * size, count = min(size, image.height - first);
  return add_weighted(so_far, fetch_row(image, first + tap),
                      tap < count ? 1.0f / (float)count : 0.0f);
}
