// Which column or row stands for one beyond the edge of a picture.

// Division of floats vectorizes, and that of integers does not. The half keeps it off the edges.
INLINE int wrapped_index(int i, int size)
{
  return i - size * (int)floor(((float)i + 0.5f) / (float)size);
}

INLINE int mirrored_index(int i, int size)
{
  i = wrapped_index(i, 2 * size);
  return min(i, 2 * size - 1 - i);
}
