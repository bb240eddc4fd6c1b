#include "media/y4m.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "graph/bounds.h"
#include "media/report.h"
#include "media/yuv.h"

/* FFmpeg 5 refuses a longer one. */
#define MAX_PORTABLE_HEADER 95

/* The format has no fields for color; other programs skip these extensions. */
static const char *const matrix_fields[] = {
    [PXW_MATRIX_BT709] = "XMATRIX=709",
    [PXW_MATRIX_BT601] = "XMATRIX=601",
    [PXW_MATRIX_BT2020] = "XMATRIX=2020",
};
static const char *const transfer_fields[] = {
    [PXW_TRANSFER_PQ] = "XTRANSFER=PQ",
    [PXW_TRANSFER_HLG] = "XTRANSFER=HLG",
};
static const char primaries_prefix[] = "XPRIMARIES="; /* before the code of ITU-T H.273 */
static const char first_frame_prefix[] = "XFIRST=";
static const char full_range_field[] = "XCOLORRANGE=FULL";

static int parse_integer(const char *text, int low, int high)
{
  gint64 value;
  return g_ascii_string_to_signed(text, 10, low, high, &value, NULL) ? (int)value : 0;
}

static PxwRatio parse_ratio(const char *text)
{
  g_auto(GStrv) parts = g_strsplit(text, ":", 2);
  if (g_strv_length(parts) != 2)
    return (PxwRatio){0, 0};
  return (PxwRatio){parse_integer(parts[0], 1, G_MAXINT), parse_integer(parts[1], 1, G_MAXINT)};
}

static PxwScan parse_scan(char letter)
{
  if (letter == 'b')
    return PXW_SCAN_BOTTOM_FIRST;
  return letter == 't' || letter == 'm' ? PXW_SCAN_TOP_FIRST : PXW_SCAN_PROGRESSIVE;
}

/* "420jpeg", "422p10", "444alpha", "mono12" and their kin. */
static gboolean parse_sampling(const char *text, PxwFormat *format)
{
  format->gray = g_str_has_prefix(text, "mono");
  format->half_height = format->gray || g_str_has_prefix(text, "420");
  format->half_width = format->half_height || g_str_has_prefix(text, "422");
  if (!format->half_width && !g_str_has_prefix(text, "444"))
    return FALSE;

  const char *rest = text + (format->gray ? 4 : 3);
  const char *digits = rest[0] == 'p' ? rest + 1 : rest;
  format->depth = g_ascii_isdigit(digits[0]) ? parse_integer(digits, 8, 16) : 8;
  format->opaque = !g_str_equal(rest, "alpha");
  format->cosited_x = format->half_width && !g_str_equal(rest, "jpeg") && !g_str_equal(text, "420");
  format->cosited_y = g_str_equal(rest, "paldv");
  return format->depth > 0;
}

static void apply_extensions(const char *const *fields, PxwY4mHeader *header)
{
  header->format.full_range = g_strv_contains(fields, full_range_field);
  header->format.matrix = pxw_matrix_for_size(header->width, header->height);
  for (guint i = 0; i < G_N_ELEMENTS(matrix_fields); i++)
    if (g_strv_contains(fields, matrix_fields[i]))
      header->format.matrix = (PxwMatrix)i;
  for (guint i = PXW_TRANSFER_PQ; i < G_N_ELEMENTS(transfer_fields); i++)
    if (g_strv_contains(fields, transfer_fields[i]))
      header->format.transfer = (PxwTransfer)i;
  for (; *fields; fields++)
    if (g_str_has_prefix(*fields, primaries_prefix))
      header->format.primaries =
          pxw_primaries_from_code(parse_integer(*fields + strlen(primaries_prefix), 0, 255));
}

gboolean pxw_y4m_parse_header(const char *line, PxwY4mHeader *header, GError **error)
{
  if (!g_str_has_prefix(line, "YUV4MPEG2 "))
    return pxw_fail_file(error, _("It is not Y4M video. FFmpeg writes that with "
                                  "'-f yuv4mpegpipe'."));

  g_auto(GStrv) fields = g_strsplit(line, " ", -1);
  const char *sampling = "420jpeg";
  *header = (PxwY4mHeader){.format.layout = PXW_LAYOUT_YUV_PLANAR};
  for (char **field = fields + 1; *field; field++) {
    const char *value = *field + 1;
    if (**field == 'W')
      header->width = parse_integer(value, 1, G_MAXINT);
    else if (**field == 'H')
      header->height = parse_integer(value, 1, G_MAXINT);
    else if (**field == 'F')
      header->rate = parse_ratio(value);
    else if (**field == 'A')
      header->pixel_aspect = parse_ratio(value);
    else if (**field == 'I')
      header->format.scan = parse_scan(*value);
    else if (**field == 'C')
      sampling = value;
    else if (g_str_has_prefix(*field, first_frame_prefix))
      header->first_frame = parse_integer(*field + strlen(first_frame_prefix), 0, G_MAXINT);
  }

  if (header->width == 0 || header->height == 0)
    return pxw_fail_file(error, _("The Y4M header is damaged: it gives no valid size."));
  if (!pxw_check_picture_size(header->width, header->height, PXW_ERROR_FILE, error))
    return FALSE;
  if (!parse_sampling(sampling, &header->format))
    return pxw_fail_file(error, _("This Y4M sampling is not supported. Use 4:2:0, 4:2:2, 4:4:4 "
                                  "or mono, at 8 to 16 bits."));
  header->rate = pxw_rate_or_default(header->rate);
  apply_extensions((const char *const *)fields, header);
  return TRUE;
}

/* Left out if it alone would make the line too long for other programs. */
static void append_first_frame(GString *line, gint64 first_frame)
{
  gsize length = line->len;
  g_string_append_printf(line, " %s%lld", first_frame_prefix, (long long)first_frame);
  if (length <= MAX_PORTABLE_HEADER && line->len > MAX_PORTABLE_HEADER)
    g_string_truncate(line, length);
}

static const char *name_sampling(const PxwFormat *format)
{
  if (format->half_height)
    return "420";
  return format->half_width ? "422" : "444";
}

char *pxw_y4m_format_header(const PxwY4mHeader *header)
{
  const PxwFormat *format = &header->format;
  const char scan = "ptb"[format->scan];
  GString *line = g_string_new(NULL);

  g_string_printf(line, "YUV4MPEG2 W%d H%d F%d:%d I%c A%d:%d C%s", header->width, header->height,
                  header->rate.numerator, header->rate.denominator, scan,
                  header->pixel_aspect.numerator, header->pixel_aspect.denominator,
                  name_sampling(format));
  if (format->depth > 8)
    g_string_append_printf(line, "p%d", format->depth);
  else if (format->half_height)
    g_string_append(line, format->cosited_x ? "mpeg2" : "jpeg");
  if (format->full_range)
    g_string_append_printf(line, " %s", full_range_field);
  if (format->matrix != pxw_matrix_for_size(header->width, header->height))
    g_string_append_printf(line, " %s", matrix_fields[format->matrix]);
  if (pxw_primaries_to_code(&format->primaries) != 0)
    g_string_append_printf(line, " %s%d", primaries_prefix,
                           pxw_primaries_to_code(&format->primaries));
  if (pxw_format_is_hdr(format))
    g_string_append_printf(line, " %s", transfer_fields[format->transfer]);
  if (header->first_frame > 0)
    append_first_frame(line, header->first_frame);
  g_string_append_c(line, '\n');
  return g_string_free(line, FALSE);
}

int pxw_y4m_count_planes(const PxwFormat *format)
{
  return format->gray ? 1 : pxw_format_count_planes(format);
}

goffset pxw_y4m_measure_frame(const PxwY4mHeader *header)
{
  gsize size = strlen(PXW_Y4M_FRAME_MARKER);
  for (int plane = 0; plane < pxw_y4m_count_planes(&header->format); plane++)
    size += pxw_format_row_bytes(&header->format, plane, header->width) *
            pxw_format_count_rows(&header->format, plane, header->height);
  return (goffset)size;
}
