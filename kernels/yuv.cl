// Video's luma and chroma planes, at any depth, subsampling, range and matrix.

typedef struct {
  Plane luma, cb, cr, alpha;
  int width, height;
  bool has_alpha;
  int bytes;          // in a sample
  int shift;          // unused low bits in a sample
  int spacing;        // from one Cb to the next: 2 when Cb and Cr are paired in one plane
  int half_x, half_y; // 1 where chroma has half the samples
  bool cosited_x, cosited_y;
  bool fields;            // rows of chroma belong to the two fields in turn
  float limit;            // the largest code
  float black, luma_span; // the code of black, and from there to white
  float neutral, chroma_span;
  float kr, kb; // the weights of red and blue in luma
} Yuv;

INLINE float read_code(Yuv f, global const uchar *row, int i)
{
  return (float)(f.bytes == 1 ? (int)row[i] : (int)((global const ushort *)row)[i] >> f.shift);
}

INLINE void write_code(Yuv f, global uchar *row, int i, float code)
{
  const int whole = (int)(fast_fmin(fast_fmax(code, 0.0f), f.limit) + 0.5f);
  if (f.bytes == 1)
    row[i] = (uchar)whole;
  else
    ((global ushort *)row)[i] = (ushort)(whole << f.shift);
}

INLINE Pixel codes_to_pixel(Yuv f, int x, int y, float cb_code, float cr_code)
{
  const float kg = 1.0f - f.kr - f.kb;
  const float l = (read_code(f, row_of(f.luma, y), x) - f.black) * (1.0f / f.luma_span);
  const float blue = (cb_code - f.neutral) * (2.0f * (1.0f - f.kb) / f.chroma_span);
  const float red = (cr_code - f.neutral) * (2.0f * (1.0f - f.kr) / f.chroma_span);
  return rgba(l + red, l - f.kr / kg * red - f.kb / kg * blue, l + blue,
              f.has_alpha ? read_code(f, row_of(f.alpha, y), x) * (1.0f / f.limit) : 1.0f);
}

// The two chroma samples that a pixel lies between, and how far it is toward the second.
typedef struct {
  int own, other;
  float t;
} Between;

INLINE Between chroma_between(int position, int size, int halved, bool cosited)
{
  const int odd = position & halved, own = position >> halved;
  Between between = {own, clamp(odd || cosited ? own + odd : own - halved, 0, (size - 1) >> halved),
                     cosited ? 0.5f : 0.25f};
  return between;
}

INLINE Between chroma_rows(Yuv f, int y)
{
  if (!f.fields)
    return chroma_between(y, f.height, f.half_y, f.cosited_y);
  const int field = y & 1, last = (f.height - 1) >> 1;
  Between rows = chroma_between(y >> 1, (f.height + 1) >> 1, 1, false);
  rows.own = min(2 * rows.own + field, last), rows.other = min(2 * rows.other + field, last);
  return rows;
}

// One column of chroma, interpolated to a row of luma.
INLINE float chroma_at_row(Yuv f, Plane plane, int column, Between rows)
{
  const float own = read_code(f, row_of(plane, rows.own), column * f.spacing);
  if (!f.half_y)
    return own;
  return lerp(own, read_code(f, row_of(plane, rows.other), column * f.spacing), rows.t);
}

INLINE Pixel load_yuv(Yuv f, int x, int y)
{
  const Between columns = chroma_between(x, f.width, f.half_x, f.cosited_x);
  const Between rows = chroma_rows(f, y);
  return codes_to_pixel(f, x, y,
                        lerp(chroma_at_row(f, f.cb, columns.own, rows),
                             chroma_at_row(f, f.cb, columns.other, rows), columns.t),
                        lerp(chroma_at_row(f, f.cr, columns.own, rows),
                             chroma_at_row(f, f.cr, columns.other, rows), columns.t));
}

// A pixel as it is to be encoded. NaN becomes 0, and infinity must not turn into one.
INLINE float encodable(float value)
{
  return value == value ? fast_fmin(fast_fmax(value, -65504.0f), 65504.0f) : 0.0f;
}

// Luma and the color differences, from -0.5 to 0.5, in the places of red, green and blue.
INLINE Pixel to_ycbcr(Yuv f, Pixel p)
{
  if (!f.has_alpha)
    p = premultiplied(p);
  const float r = encodable(p.r), g = encodable(p.g), b = encodable(p.b);
  const float l = f.kr * r + (1.0f - f.kr - f.kb) * g + f.kb * b;
  return rgba(l, (b - l) * (0.5f / (1.0f - f.kb)), (r - l) * (0.5f / (1.0f - f.kr)), p.a);
}

INLINE void store_luma(Yuv f, int x, int y, Pixel ycbcr)
{
  write_code(f, row_of(f.luma, y), x, ycbcr.r * f.luma_span + f.black);
  if (f.has_alpha)
    write_code(f, row_of(f.alpha, y), x, ycbcr.a * f.limit);
}

INLINE void store_chroma(Yuv f, int column, int row, float cb, float cr)
{
  write_code(f, row_of(f.cb, row), column * f.spacing, cb * f.chroma_span + f.neutral);
  write_code(f, row_of(f.cr, row), column * f.spacing, cr * f.chroma_span + f.neutral);
}

// One chroma sample from the pixel that it starts at and the two beside it.
INLINE float narrowed(Yuv f, float left, float own, float right)
{
  return !f.half_x ? own : f.cosited_x ? 0.25f * (left + right) + 0.5f * own : 0.5f * (own + right);
}
