// Pixels, and the helpers that node files may call.

#define INLINE static inline __attribute__((always_inline))

INLINE Pixel rgba(float r, float g, float b, float a)
{
  Pixel p;
  p.r = r, p.g = g, p.b = b, p.a = a;
  return p;
}

INLINE Pixel transparent(void)
{
  return rgba(0.0f, 0.0f, 0.0f, 0.0f);
}

INLINE Pixel white(void)
{
  return rgba(1.0f, 1.0f, 1.0f, 1.0f);
}

// Saying that a pixel is opaque or gray lets the driver drop the work on the other channels.
INLINE Pixel known_opaque(Pixel p)
{
  return rgba(p.r, p.g, p.b, 1.0f);
}

INLINE Pixel known_gray(Pixel p)
{
  return rgba(p.r, p.r, p.r, p.a);
}

INLINE Pixel only_if(bool condition, Pixel p)
{
  return rgba(condition ? p.r : 0.0f, condition ? p.g : 0.0f, condition ? p.b : 0.0f,
              condition ? p.a : 0.0f);
}

INLINE bool is_finite(float x)
{
  return fabs(x) < INFINITY;
}

INLINE float luma(Pixel p)
{
  // Taken relative to green, so that a gray comes out exactly as itself.
  return p.g + 0.2126f * (p.r - p.g) + 0.0722f * (p.b - p.g);
}

INLINE float lerp(float from, float to, float t)
{
  return from + (to - from) * t;
}

// Exactly `from` at 0 and exactly `to` at 1.
INLINE Pixel mix_pixels(Pixel from, Pixel to, float t)
{
  float s = 1.0f - t;
  return rgba(from.r * s + to.r * t, from.g * s + to.g * t, from.b * s + to.b * t,
              from.a * s + to.a * t);
}

INLINE Pixel add_weighted(Pixel sum, Pixel p, float weight)
{
  return rgba(sum.r + p.r * weight, sum.g + p.g * weight, sum.b + p.b * weight,
              sum.a + p.a * weight);
}

INLINE Pixel premultiplied(Pixel p)
{
  return rgba(p.r * p.a, p.g * p.a, p.b * p.a, p.a);
}

INLINE Pixel unpremultiplied(Pixel p)
{
  float scale = p.a > 0.0f ? 1.0f / p.a : 0.0f;
  return rgba(p.r * scale, p.g * scale, p.b * scale, p.a);
}

// `m` has a row of three weights and an offset for each of red, green and blue.
INLINE Pixel apply_matrix(Pixel p, const float m[12])
{
  return rgba(m[3] + m[0] * p.r + m[1] * p.g + m[2] * p.b,
              m[7] + m[4] * p.r + m[5] * p.g + m[6] * p.b,
              m[11] + m[8] * p.r + m[9] * p.g + m[10] * p.b, p.a);
}

// An affine map is known by what it does to four colors: red, green, blue and black.
INLINE Pixel probe_color(int i)
{
  return rgba(i == 0, i == 1, i == 2, 1.0f);
}

INLINE void write_matrix(global float *m, const Pixel probed[4])
{
  for (int i = 0; i < 4; i++) {
    Pixel black = only_if(i < 3, probed[3]);
    m[i] = probed[i].r - black.r;
    m[4 + i] = probed[i].g - black.g;
    m[8 + i] = probed[i].b - black.b;
  }
}

INLINE float srgb_to_linear(float c)
{
  const float curved = with_sign_of(c, srgb_power(fabs(c) * (1.0f / 1.055f) + 0.055f / 1.055f));
  const float straight = c * (1.0f / 12.92f);
  return fabs(c) <= 0.04045f ? straight : curved;
}

INLINE float linear_to_srgb(float c)
{
  const float curved = with_sign_of(c, 1.055f * srgb_root(fabs(c)) - 0.055f);
  const float straight = c * 12.92f;
  return fabs(c) <= 0.0031308f ? straight : curved;
}

// `magnitude` must not be negative.
INLINE float with_sign_of(float model, float magnitude)
{
  return as_float(as_uint(magnitude) | (as_uint(model) & 0x80000000u));
}

// Where the pixel being made is.
typedef struct {
  float x, y; // its center
  float width, height;
  float time, frame;
} Here;

INLINE Here here_at(int x, int y, int width, int height, float time, float frame)
{
  Here here = {(float)x + 0.5f, (float)y + 0.5f, (float)width, (float)height, time, frame};
  return here;
}

typedef Pixel Color;

typedef struct {
  global const float *values;
  int length;
} Table;

INLINE float entry(Table table, int i)
{
  return table.values[clamp(i, 0, table.length - 1)];
}

#define UNROLL _Pragma("unroll")
