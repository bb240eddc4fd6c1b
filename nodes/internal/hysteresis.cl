/// Hysteresis
/// Gives white for strong pixels (1), and for weak ones (0.5) that any chain of weak ones joins to
/// a strong one. The weak pixels form a union-find forest in the output: each holds the label of
/// its parent, which is never above its own. All strong pixels share the lowest label.
/// @require grades.width * grades.height < 4294967296 "the picture must have under 2^32 pixels"
/// @work grades.width, grades.height
/// @phases 4
/// @makes opaque gray

#define STRONG 0u

enum {
  PLANT,
  JOIN,
  FLATTEN,
  PAINT
};

uint label_at(Canvas out, int x, int y)
{
  return (uint)y * (uint)out.width + (uint)x + 1u;
}

volatile global uint *parent_of(Canvas out, uint label)
{
  return canvas_word(out, (int)((label - 1u) % (uint)out.width),
                     (int)((label - 1u) / (uint)out.width));
}

uint read_parent(Canvas out, uint label)
{
  return label == STRONG ? STRONG : atomic_or(parent_of(out, label), 0u);
}

// Shortens the path on the way, so that a long chain is not walked again from each of its pixels.
uint find_root(Canvas out, uint label)
{
  uint parent = read_parent(out, label);
  while (parent < label) {
    uint grandparent = read_parent(out, parent);
    if (grandparent < parent)
      atomic_min(parent_of(out, label), grandparent);
    label = parent;
    parent = grandparent;
  }
  return label;
}

// A try fails only if another cell has just given the higher root a lower parent.
void unite(Canvas out, uint a, uint b)
{
  uint lower, higher;
  do {
    a = find_root(out, a);
    b = find_root(out, b);
    lower = min(a, b);
    higher = max(a, b);
  } while (a != b && atomic_cmpxchg(parent_of(out, higher), higher, lower) != higher);
}

void join_neighbors(Canvas out, Image grades, int x, int y)
{
  uint own = label_at(out, x, y);
  for (int row = max(y - 1, 0); row <= min(y + 1, out.height - 1); row++) {
    for (int column = max(x - 1, 0); column <= min(x + 1, out.width - 1); column++) {
      float grade = fetch(grades, column, row).r;
      uint other = grade == 1.0f ? STRONG : label_at(out, column, row);
      if ((grade == 1.0f || grade == 0.5f) && other < own)
        unite(out, own, other);
    }
  }
}

void hysteresis(Canvas out, Image grades, Here here, int phase)
{
  int x = (int)here.x, y = (int)here.y;
  float grade = fetch(grades, x, y).r;
  volatile global uint *word = canvas_word(out, x, y);
  if (grade != 0.5f) {
    if (phase == PAINT)
      *word = as_uint(grade);
  } else if (phase == PLANT) {
    *word = label_at(out, x, y);
  } else if (phase == JOIN) {
    join_neighbors(out, grades, x, y);
  } else if (phase == FLATTEN) {
    atomic_min(word, find_root(out, label_at(out, x, y)));
  } else {
    *word = as_uint(*word == STRONG ? 1.0f : 0.0f);
  }
}
