/* Decoding and encoding of video, against the standards' formulas in double precision. */
#include "cli/verify-pixels.h"
#include "devices.h"

#include <math.h>

#define PLANAR PXW_LAYOUT_YUV_PLANAR
#define PAIRED PXW_LAYOUT_YUV_PAIRED
/* In codes: a result may round either way where it is this close to halfway. */
#define ROUNDING_SLACK 0.02

/* Each is decoded, and encoded as the next. */
static const PxwFormat formats[] = {
    {PLANAR, .opaque = true, .depth = 8, .half_width = true, .half_height = true,
     .cosited_x = true},
    {PAIRED, .opaque = true, .depth = 10, .high_bits = true, .half_width = true,
     .half_height = true, .cosited_x = true, .cosited_y = true, .matrix = PXW_MATRIX_BT2020},
    {PLANAR, .depth = 10, .half_width = true, .full_range = true},
    {PAIRED, .opaque = true, .depth = 8, .half_width = true, .half_height = true,
     .full_range = true, .matrix = PXW_MATRIX_BT601},
    {PLANAR, .opaque = true, .depth = 16, .matrix = PXW_MATRIX_BT601},
    {PLANAR, .depth = 8, .half_height = true},
};

static const int sizes[][2] = {{1, 1}, {2, 2}, {3, 5}, {6, 1}, {131, 35}, {1027, 4}, {8, 131}};

typedef struct {
  double kr, kg, kb;
  double top, black, luma_span, neutral, chroma_span;
} Coding;

static Coding get_coding(const PxwFormat *format)
{
  static const double weights[][2] = {[PXW_MATRIX_BT709] = {0.2126, 0.0722},
                                      [PXW_MATRIX_BT601] = {0.299, 0.114},
                                      [PXW_MATRIX_BT2020] = {0.2627, 0.0593}};
  double kr = weights[format->matrix][0], kb = weights[format->matrix][1];
  double unit = ldexp(1, format->depth - 8), top = 256 * unit - 1;
  return format->full_range
             ? (Coding){kr, 1 - kr - kb, kb, top, 0, top, 128 * unit, top}
             : (Coding){kr, 1 - kr - kb, kb, top, 16 * unit, 219 * unit, 128 * unit, 224 * unit};
}

/* The code of Y, Cb, Cr or A (0 to 3) in a column and row of its own plane, or the nearest one. */
static double get_code(const PxwFrame *frame, int component, int column, int row)
{
  const PxwFormat *format = &frame->format;
  gboolean chroma = component == 1 || component == 2;
  column = CLAMP(column, 0, (frame->width - 1) / (chroma && format->half_width ? 2 : 1));
  row = CLAMP(row, 0, (frame->height - 1) / (chroma && format->half_height ? 2 : 1));
  int plane = component;
  if (chroma && format->layout == PAIRED) {
    plane = 1;
    column = 2 * column + component - 1;
  }
  const void *start = (const char *)frame->planes[plane] + row * frame->strides[plane];
  if (format->depth == 8)
    return ((const guint8 *)start)[column];
  return ldexp(((const guint16 *)start)[column], format->high_bits ? format->depth - 16 : 0);
}

static double place_in_chroma(int position, bool halved, bool cosited)
{
  return !halved ? position : cosited ? position / 2.0 : (position - 0.5) / 2;
}

static double interpolate_chroma(const PxwFrame *frame, int component, int x, int y)
{
  const PxwFormat *format = &frame->format;
  double u = place_in_chroma(x, format->half_width, format->cosited_x);
  double v = place_in_chroma(y, format->half_height, format->cosited_y);
  double sum = 0;
  for (int row = (int)floor(v); row <= (int)floor(v) + 1; row++)
    for (int column = (int)floor(u); column <= (int)floor(u) + 1; column++)
      sum += (1 - fabs(u - column)) * (1 - fabs(v - row)) * get_code(frame, component, column, row);
  return sum;
}

static const float *get_pixel(const PxwFrame *frame, int x, int y)
{
  const char *row = (char *)frame->planes[0] + MIN(y, frame->height - 1) * frame->strides[0];
  return (const float *)row + 4 * CLAMP(x, 0, frame->width - 1);
}

static void check_decoded(const PxwFrame *video, const PxwFrame *rgba, int x, int y)
{
  Coding c = get_coding(&video->format);
  double luma = (get_code(video, 0, x, y) - c.black) / c.luma_span;
  double cb = (interpolate_chroma(video, 1, x, y) - c.neutral) / c.chroma_span;
  double cr = (interpolate_chroma(video, 2, x, y) - c.neutral) / c.chroma_span;
  double red = luma + 2 * (1 - c.kr) * cr, blue = luma + 2 * (1 - c.kb) * cb;
  double wanted[] = {red, (luma - c.kr * red - c.kb * blue) / c.kg, blue,
                     video->format.opaque ? 1 : get_code(video, 3, x, y) / c.top};
  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon(get_pixel(rgba, x, y)[i], wanted[i], 2e-6);
}

/* The code of one pixel, before any subsampling, clamping and rounding. */
static double encode(const PxwFormat *format, int component, const float *pixel)
{
  Coding c = get_coding(format);
  double cover = format->opaque ? pixel[3] : 1;
  double luma = cover * (c.kr * pixel[0] + c.kg * pixel[1] + c.kb * pixel[2]);
  double codes[] = {c.black + c.luma_span * luma,
                    c.neutral + c.chroma_span * (cover * pixel[2] - luma) / (2 * (1 - c.kb)),
                    c.neutral + c.chroma_span * (cover * pixel[0] - luma) / (2 * (1 - c.kr)),
                    c.top * pixel[3]};
  return codes[component];
}

static void check_encoded(const PxwFrame *rgba, const PxwFrame *video, int component, int x, int y)
{
  const PxwFormat *format = &video->format;
  gboolean chroma = component == 1 || component == 2;
  int across = chroma && format->half_width ? 2 : 1, down = chroma && format->half_height ? 2 : 1;
  if (x % across != 0 || y % down != 0)
    return;

  static const double filters[][3] = {{0, 1, 0}, {0, 0.5, 0.5}, {0.25, 0.5, 0.25}};
  const double *filter = filters[across == 1 ? 0 : 1 + format->cosited_x];
  double code = 0;
  for (int dy = 0; dy < down; dy++)
    for (int dx = -1; dx <= 1; dx++)
      code += filter[dx + 1] / down * encode(format, component, get_pixel(rgba, x + dx, y + dy));
  g_assert_cmpfloat_with_epsilon(get_code(video, component, x / across, y / down),
                                 CLAMP(code, 0, get_coding(format).top), 0.5 + ROUNDING_SLACK);
}

static void check_size(PxwEngine *engine, PxwGraph *graph, guint index, int width, int height)
{
  g_autoptr(PxwPicture) picture = pxw_pattern_new(&formats[index], width, height, 3, index, NULL);
  const PxwEngineOutput outputs[] = {{"decoded", {PXW_LAYOUT_RGBAF}},
                                     {"encoded", formats[(index + 1) % G_N_ELEMENTS(formats)]}};
  const PxwRequest request = {graph, &(PxwEngineInput){"src", picture}, 1, outputs, 2};
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwResult) result = pxw_engine_render(engine, &request, &error);
  g_assert_no_error(error);

  const PxwFrame *decoded = pxw_picture_get_frame(result->outputs[0]);
  const PxwFrame *encoded = pxw_picture_get_frame(result->outputs[1]);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      check_decoded(pxw_picture_get_frame(picture), decoded, x, y);
      for (int component = 0; component < (encoded->format.opaque ? 3 : 4); component++)
        check_encoded(decoded, encoded, component, x, y);
    }
}

static void test_format(gconstpointer data)
{
  guint number = GPOINTER_TO_UINT(data);
  g_autoptr(PxwDocument) document = pxw_document_parse(
      "pixweld 1\nsrc = input()\ndecoded = output(src)\nencoded = output(src)\n", NULL);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
    check_size(get_engine(number % 2 == 1), graph, number / 2, sizes[i][0], sizes[i][1]);
}

int main(int argc, char **argv)
{
  init_device_test(&argc, &argv);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
    g_autofree char *path = g_strdup_printf("/yuv/format-%u/%s", i / 2, i % 2 ? "gpu" : "cpu");
    g_test_add_data_func(path, GUINT_TO_POINTER(i), test_format);
  }
  return finish_device_test();
}
