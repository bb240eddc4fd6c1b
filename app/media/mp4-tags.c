#include "media/mp4-tags.h"

#include <gst/video/video.h>
#include <string.h>

#include "media/file-bytes.h"
#include "media/streams.h"

#define BOX_HEADER 8
#define STSD_FIELDS 8
#define VISUAL_ENTRY_FIELDS 78
#define MATRIX_AND_SIZE 44 /* the end of a track header, in either version */

/* The contents of a box, or what is left of them. Empty if there is no such box. */
typedef struct {
  GInputStream *stream;
  goffset start, end;
} Box;

static gboolean read_start(Box box, guint8 *bytes, gsize size)
{
  return box.end - box.start >= (goffset)size &&
         pxw_stream_read_at(box.stream, box.start, (char *)bytes, size) == (gssize)size;
}

static Box skip(Box box, goffset size)
{
  box.start = CLAMP(box.start + size, box.start, box.end);
  return box;
}

/* The next box of `type`, or of any if that is NULL. `rest` is left with what follows it. */
static Box take_box(Box *rest, const char *type)
{
  guint8 header[2 * BOX_HEADER];
  while (read_start(*rest, header, BOX_HEADER)) {
    gboolean large =
        pxw_bytes_get_number(header, 4) == 1 && read_start(*rest, header, sizeof header);
    guint64 size =
        large ? pxw_bytes_get_number(header + BOX_HEADER, 8) : pxw_bytes_get_number(header, 4);
    if (size < BOX_HEADER || size > (guint64)(rest->end - rest->start))
      break;
    Box whole = {rest->stream, rest->start, rest->start + (goffset)size};
    rest->start = whole.end;
    if (!type || memcmp(header + 4, type, 4) == 0)
      return skip(whole, large ? sizeof header : BOX_HEADER);
  }
  return (Box){0};
}

static Box find_box(Box parent, const char *type)
{
  return take_box(&parent, type);
}

static Box find_video_track(Box file)
{
  Box tracks = find_box(file, "moov"), track;
  while ((track = take_box(&tracks, "trak")).stream) {
    guint8 handler[12];
    if (read_start(find_box(find_box(track, "mdia"), "hdlr"), handler, sizeof handler) &&
        memcmp(handler + 8, "vide", 4) == 0)
      break;
  }
  return track;
}

static int read_orientation(Box header)
{
  /* The signs of the matrix's a, b, c and d. */
  static const int codes[][4] = {
      [2] = {-1, 0, 0, 1}, [3] = {-1, 0, 0, -1}, [4] = {1, 0, 0, -1}, [5] = {0, 1, 1, 0},
      [6] = {0, 1, -1, 0}, [7] = {0, -1, -1, 0}, [8] = {0, -1, 1, 0},
  };
  guint8 matrix[MATRIX_AND_SIZE];
  if (!read_start(skip(header, header.end - header.start - MATRIX_AND_SIZE), matrix, sizeof matrix))
    return 0;

  int signs[4];
  for (gsize i = 0; i < 4; i++) {
    gint32 value = (gint32)pxw_bytes_get_number(matrix + 12 * (i / 2) + 4 * (i % 2), 4);
    signs[i] = (value > 0) - (value < 0);
  }
  for (int code = 2; code < (int)G_N_ELEMENTS(codes); code++)
    if (memcmp(signs, codes[code], sizeof signs) == 0)
      return code;
  return 0;
}

static PxwRatio read_pixel_aspect(Box box)
{
  guint8 bytes[8];
  if (!read_start(box, bytes, sizeof bytes))
    return (PxwRatio){0};
  PxwRatio aspect = {(int)pxw_bytes_get_number(bytes, 4), (int)pxw_bytes_get_number(bytes + 4, 4)};
  return aspect.numerator > 0 && aspect.denominator > 0 ? aspect : (PxwRatio){0};
}

static GstVideoMasteringDisplayInfoCoordinates read_point(const guint8 *bytes)
{
  return (GstVideoMasteringDisplayInfoCoordinates){pxw_bytes_get_number(bytes, 2),
                                                   pxw_bytes_get_number(bytes + 2, 2)};
}

static const char *read_mastering(Box box)
{
  guint8 bytes[24];
  if (!read_start(box, bytes, sizeof bytes))
    return NULL;
  /* The box has green, blue and red, in that order. */
  const GstVideoMasteringDisplayInfo display = {
      .display_primaries = {read_point(bytes + 8), read_point(bytes), read_point(bytes + 4)},
      .white_point = read_point(bytes + 12),
      .max_display_mastering_luminance = pxw_bytes_get_number(bytes + 16, 4),
      .min_display_mastering_luminance = pxw_bytes_get_number(bytes + 20, 4),
  };
  g_autofree char *text = gst_video_mastering_display_info_to_string(&display);
  return g_intern_string(text);
}

static const char *read_light_level(Box box)
{
  guint8 bytes[4];
  if (!read_start(box, bytes, sizeof bytes))
    return NULL;
  const GstVideoContentLightLevel level = {
      .max_content_light_level = pxw_bytes_get_number(bytes, 2),
      .max_frame_average_light_level = pxw_bytes_get_number(bytes + 2, 2),
  };
  g_autofree char *text = gst_video_content_light_level_to_string(&level);
  return g_intern_string(text);
}

PxwMp4Tags pxw_mp4_read_tags(const char *path)
{
  g_autoptr(GInputStream) stream = pxw_stream_open_input(path, NULL);
  if (!G_IS_SEEKABLE(stream) || !g_seekable_seek(G_SEEKABLE(stream), 0, G_SEEK_END, NULL, NULL))
    return (PxwMp4Tags){0};

  Box track = find_video_track((Box){stream, 0, g_seekable_tell(G_SEEKABLE(stream))});
  Box table = find_box(find_box(find_box(track, "mdia"), "minf"), "stbl");
  Box entry = find_box(skip(find_box(table, "stsd"), STSD_FIELDS), NULL);
  Box extensions = skip(entry, VISUAL_ENTRY_FIELDS);
  return (PxwMp4Tags){
      .orientation = read_orientation(find_box(track, "tkhd")),
      .pixel_aspect = read_pixel_aspect(find_box(extensions, "pasp")),
      .mastering = read_mastering(find_box(extensions, "mdcv")),
      .light_level = read_light_level(find_box(extensions, "clli")),
  };
}
