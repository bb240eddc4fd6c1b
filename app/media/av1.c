/* The syntax is that of the AV1 specification, sections 5.3 (OBUs) and 5.5 (the sequence header).
 */
#include "media/av1.h"

#include "media/file-bytes.h"
#include "media/video-format.h"

/* The first bytes of these OBUs, with a size field and no extension. */
#define TEMPORAL_DELIMITER 0x12
#define SEQUENCE_HEADER 0x0a
#define MAX_ONE_BYTE_SIZE 127
/* The range, the chroma position (2), separate_uv_delta_q, film grain and the closing 1. */
#define BITS_AFTER_COLORS 6
#define TAIL_SIZE 2

/* `tail` is the header's last bytes. Returns what replaces them, PXW_N_COLOR_CODES bytes longer, or
 * 0 unless the bits for a high depth, monochrome and a color description are all clear. */
static guint64 insert_codes(guint64 tail, const guint8 *codes)
{
  int n_after = g_bit_nth_lsf(tail, -1) + BITS_AFTER_COLORS;
  guint64 before = tail >> n_after, after = tail - (before << n_after);
  if ((before & 7) != 0)
    return 0;

  before |= 1;
  for (int i = 0; i < PXW_N_COLOR_CODES; i++)
    before = before << 8 | codes[i];
  return before << n_after | after;
}

/* NULL if the temporal unit starts with no sequence header that needs the codes. */
static GBytes *tag_unit(const guint8 *bytes, gsize size, const guint8 *codes)
{
  gsize start = size >= 2 && bytes[0] == TEMPORAL_DELIMITER ? 2 : 0;
  if (size < start + 2 || bytes[start] != SEQUENCE_HEADER)
    return NULL;
  gsize length = bytes[start + 1], end = start + 2 + length;
  if (length < TAIL_SIZE || length + PXW_N_COLOR_CODES > MAX_ONE_BYTE_SIZE || end > size)
    return NULL;
  guint64 tail = insert_codes(pxw_bytes_get_number(bytes + end - TAIL_SIZE, TAIL_SIZE), codes);
  if (tail == 0)
    return NULL;

  GByteArray *unit = g_byte_array_append(g_byte_array_new(), bytes, (guint)(end - TAIL_SIZE));
  unit->data[start + 1] += PXW_N_COLOR_CODES;
  for (int i = TAIL_SIZE + PXW_N_COLOR_CODES; i-- > 0;)
    g_byte_array_append(unit, &(guint8){(guint8)(tail >> 8 * i)}, 1);
  return g_byte_array_free_to_bytes(g_byte_array_append(unit, bytes + end, (guint)(size - end)));
}

static GstPadProbeReturn tag_buffer(GstPad *pad, GstPadProbeInfo *info, gpointer codes)
{
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  GstMapInfo map;
  if (!gst_buffer_map(buffer, &map, GST_MAP_READ))
    return GST_PAD_PROBE_OK;
  g_autoptr(GBytes) unit = tag_unit(map.data, map.size, codes);
  gst_buffer_unmap(buffer, &map);
  if (unit) {
    GstBuffer *tagged = gst_buffer_new_wrapped_bytes(unit);
    gst_buffer_copy_into(tagged, buffer, GST_BUFFER_COPY_METADATA, 0, (gsize)-1);
    gst_buffer_unref(buffer);
    GST_PAD_PROBE_INFO_DATA(info) = tagged;
  }
  return GST_PAD_PROBE_OK;
}

void pxw_av1_tag_colors(GstElement *encoder, const GstVideoColorimetry *colorimetry)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(encoder, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, tag_buffer,
                    pxw_video_new_color_codes(colorimetry), g_free);
}
