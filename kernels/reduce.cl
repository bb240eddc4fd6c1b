// What the reductions of both shapes have in common.

enum {
  JOIN_SUM,
  JOIN_MEAN,
  JOIN_MIN,
  JOIN_MAX
};

typedef struct {
  int r, g, b, a;
} Joins;

// A NaN in `value` is passed over by min and max.
INLINE float join_values(int how, float so_far, float value)
{
  return how == JOIN_MIN   ? fast_fmin(value, so_far)
         : how == JOIN_MAX ? fast_fmax(value, so_far)
                           : so_far + value;
}

INLINE Pixel join_pixels(Joins joins, Pixel p, Pixel q)
{
  return rgba(join_values(joins.r, p.r, q.r), join_values(joins.g, p.g, q.g),
              join_values(joins.b, p.b, q.b), join_values(joins.a, p.a, q.a));
}

// The same way for all four channels.
INLINE Pixel join_all(int how, Pixel p, Pixel q)
{
  const Joins joins = {how, how, how, how};
  return join_pixels(joins, p, q);
}

INLINE float neutral_value(int how)
{
  return how == JOIN_MIN ? INFINITY : how == JOIN_MAX ? -INFINITY : 0.0f;
}

INLINE Pixel neutral_pixel(Joins joins)
{
  return rgba(neutral_value(joins.r), neutral_value(joins.g), neutral_value(joins.b),
              neutral_value(joins.a));
}

INLINE Pixel take_means(Joins joins, Pixel sum, float count)
{
  return rgba(
      joins.r == JOIN_MEAN ? sum.r / count : sum.r, joins.g == JOIN_MEAN ? sum.g / count : sum.g,
      joins.b == JOIN_MEAN ? sum.b / count : sum.b, joins.a == JOIN_MEAN ? sum.a / count : sum.a);
}

INLINE void write_total(global float *totals, int group, Pixel p)
{
  totals[4 * group] = p.r, totals[4 * group + 1] = p.g, totals[4 * group + 2] = p.b,
             totals[4 * group + 3] = p.a;
}

// Joins every `stride`th total, in batches, so that no sum grows far beyond what is added to it.
INLINE Pixel join_some_totals(Joins joins, global const float *totals, int first, int stride,
                              int count)
{
  Pixel sum = neutral_pixel(joins);
  ROLLED
  for (int start = first; start < count; start += 64 * stride) {
    Pixel batch = neutral_pixel(joins);
    ROLLED
    for (int i = start; i < min(start + 64 * stride, count); i += stride)
      batch =
          join_pixels(joins, batch,
                      rgba(totals[4 * i], totals[4 * i + 1], totals[4 * i + 2], totals[4 * i + 3]));
    sum = join_pixels(joins, sum, batch);
  }
  return sum;
}

// A work-group counts up to this many bins in its own fast memory, and more in device memory.
#define NEARBY_BINS 256

INLINE bool is_bin(float bin, int bins)
{
  return (bin >= 0.0f) & (bin < (float)bins);
}

INLINE void store_counts(global const uint *totals, int bins, Plane result, int first, int stride)
{
  ROLLED
  for (int i = first; i < bins; i += stride)
    store_floats(result, 4, i, 0,
                 rgba(totals[4 * i], totals[4 * i + 1], totals[4 * i + 2], totals[4 * i + 3]));
}
