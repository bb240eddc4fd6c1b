// OpenCV's model of a lens, on the plane one focal length in front of it.

typedef struct {
  float k1, k2, p1, p2, k3, k4, k5, k6;
} LensModel;

// Where a point is seen through the lens, and how that place moves with the point.
typedef struct {
  float x, y;
  float xx, xy, yy; // the Jacobian, which is symmetric
  float radial;
} LensPoint;

INLINE LensPoint through_lens(LensModel m, float x, float y)
{
  const float s = x * x + y * y;
  const float inverse = 1.0f / (1.0f + s * (m.k4 + s * (m.k5 + s * m.k6)));
  const float radial = (1.0f + s * (m.k1 + s * (m.k2 + s * m.k3))) * inverse;
  const float slope = (m.k1 + s * (2.0f * m.k2 + 3.0f * s * m.k3) -
                       radial * (m.k4 + s * (2.0f * m.k5 + 3.0f * s * m.k6))) *
                      inverse;
  LensPoint p = {x * radial + 2.0f * m.p1 * x * y + m.p2 * (s + 2.0f * x * x),
                 y * radial + 2.0f * m.p2 * x * y + m.p1 * (s + 2.0f * y * y),
                 radial + 2.0f * (slope * x * x + m.p1 * y + 3.0f * m.p2 * x),
                 2.0f * (slope * x * y + m.p1 * x + m.p2 * y),
                 radial + 2.0f * (slope * y * y + m.p2 * x + 3.0f * m.p1 * y),
                 radial};
  return p;
}

// Finds the point that is seen at (seen_x, seen_y), by Newton's method. False if there is none
// before the place where a strong barrel distortion folds back on itself.
INLINE bool back_through_lens(LensModel m, float seen_x, float seen_y, float *x, float *y)
{
  bool unfolded = true;
  float miss_x = 0.0f, miss_y = 0.0f;
  *x = seen_x, *y = seen_y;
  UNROLL
  for (int i = 0; i < 8; i++) {
    const LensPoint p = through_lens(m, *x, *y);
    const float determinant = p.xx * p.yy - p.xy * p.xy, inverse = 1.0f / determinant;
    unfolded &= (determinant > 0.0f) & (p.radial > 0.0f);
    miss_x = p.x - seen_x, miss_y = p.y - seen_y;
    *x -= (p.yy * miss_x - p.xy * miss_y) * inverse;
    *y -= (p.xx * miss_y - p.xy * miss_x) * inverse;
  }
  return unfolded & (fabs(miss_x) + fabs(miss_y) < 1e-4f);
}
