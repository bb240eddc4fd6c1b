/// Grade Ridges
/// Finds where gray_gradient is steepest along its own direction, to the nearest 45 degrees. Such a
/// pixel gets 1 if it is steeper than `high`, or else 0.5 if steeper than `low`. All others get 0.
/// @param low 0.04
/// @param high 0.1
/// @reach 1
/// @makes opaque gray

#define TAN_22_5 0.41421356f

// Nothing outside the picture is steep, so that an edge can run up to its border.
float steepness(Image gradient, Here here, int dx, int dy)
{
  float x = here.x + (float)dx, y = here.y + (float)dy, value = near(gradient, dx, dy).b;
  return (x > 0.0f) & (x < here.width) & (y > 0.0f) & (y < here.height) ? value : 0.0f;
}

// Of two equal pixels side by side, the first is the ridge.
bool is_ridge(Image gradient, Here here, int dx, int dy)
{
  float own = near(gradient, 0, 0).b;
  float before = steepness(gradient, here, -dx, -dy), after = steepness(gradient, here, dx, dy);
  return (own > before) & (dx != 0 && dy != 0 ? own > after : own >= after);
}

Pixel grade_ridges(Image gradient, Here here, float low, float high)
{
  Pixel own = near(gradient, 0, 0);
  bool across = is_ridge(gradient, here, 1, 0), down = is_ridge(gradient, here, 0, 1);
  bool falling = is_ridge(gradient, here, 1, 1), rising = is_ridge(gradient, here, -1, 1);
  bool ridge = fabs(own.g) < TAN_22_5 * fabs(own.r)   ? across
               : fabs(own.r) < TAN_22_5 * fabs(own.g) ? down
               : own.r * own.g > 0.0f                 ? falling
                                                      : rising;
  float grade = !ridge ? 0.0f : own.b > high ? 1.0f : own.b > low ? 0.5f : 0.0f;
  return rgba(grade, grade, grade, 1.0f);
}
