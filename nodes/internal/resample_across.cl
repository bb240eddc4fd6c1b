/// Resample Across
/// Changes the width alone. The weights are worked out once, in tables.
/// @param size 1 integer range(1, 1048576)
/// @param filter "lanczos" choices("nearest", "bilinear", "bicubic", "lanczos")
/// @let before = image.width
/// @let lobes = filter == "lanczos" ? 3 : filter == "bicubic" ? 2 : filter == "bilinear" ? 1 : 0
/// @let taps = max(1, ceil(2 * lobes * max(1, before / size)))
/// @table firsts size
/// @table weights size * taps
/// @table scales size
/// @size size, image.height
/// @taps taps
/// @specialize taps
/// @keeps opaque gray

float firsts_entry(int i, int before, int size, int lobes)
{
  return (float)resample_first(i, before, size, lobes);
}

float weights_entry(int i, int before, int size, int lobes, int taps)
{
  return resample_weight(i / taps, i % taps, before, size, lobes);
}

float scales_entry(int i, int before, int size, int lobes, int taps)
{
  return resample_scale(i, taps, before, size, lobes);
}

Pixel resample_across(Pixel so_far, int tap, Image image, Here here, Table firsts, Table weights,
                      Table scales, int taps)
{
  int x = (int)here.x;
  Pixel sum = add_weighted(so_far, fetch(image, (int)entry(firsts, x) + tap, (int)here.y),
                           entry(weights, x * taps + tap));
  return tap == taps - 1 ? add_weighted(transparent(), sum, entry(scales, x)) : sum;
}
