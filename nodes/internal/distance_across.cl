/// Distance Across
/// Turns distances within columns into distances in the plane, by the lower envelope of each row's
/// parabolas (Meijster, Roerdink and Hesselink). The envelope is a stack in the output's own row,
/// and the results, written from the right, never overtake it. The output's alpha means nothing.
/// @work 1, columns.height
/// @makes gray

// The column that is nearest from `start` on, and its squared distance down.
typedef struct {
  int column, start;
  long square;
} Parabola;

Parabola parabola(Image columns, int y, int column, int start)
{
  long down = (long)fetch(columns, column, y).r;
  Parabola made = {column, start, down * down};
  return made;
}

Parabola stacked(Canvas out, Image columns, int y, int level)
{
  Pixel kept = get(out, level, y);
  return parabola(columns, y, (int)kept.r, (int)kept.a);
}

long height_at(Parabola curve, int x)
{
  return (long)(x - curve.column) * (x - curve.column) + curve.square;
}

// Returns the level of the top of the stack.
int stack_envelope(Canvas out, Image columns, int y)
{
  int level = -1;
  Parabola top = {0, 0, 0};
  for (int x = 0; x < columns.width; x++) {
    Parabola next = parabola(columns, y, x, 0);
    while (level >= 0 && height_at(top, top.start) > height_at(next, top.start))
      top = stacked(out, columns, y, --level);
    long start =
        level < 0 ? 0 : 1 + (height_at(next, 0) - height_at(top, 0)) / (2 * (x - top.column));
    if (start < columns.width) {
      top = next;
      top.start = (int)start;
      put(out, ++level, y, rgba((float)x, (float)x, (float)x, (float)top.start));
    }
  }
  return level;
}

void distance_across(Canvas out, Image columns, Here here)
{
  int y = (int)here.y, level = stack_envelope(out, columns, y);
  Parabola top = stacked(out, columns, y, level);
  for (int x = columns.width - 1; x >= 0; x--) {
    if (x < top.start)
      top = stacked(out, columns, y, --level);
    float away = sqrt((float)height_at(top, x));
    put(out, x, y, rgba(away, away, away, 1.0f));
  }
}
