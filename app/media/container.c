#include "media/container.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "media/file-bytes.h"
#include "media/path.h"
#include "media/report.h"
#include "media/still.h"
#include "media/streams.h"

#define HEAD_SIZE 256

typedef struct {
  GInputStream *stream;
  guint64 size;
  guint8 head[HEAD_SIZE]; /* zeros past the file's end */
} File;

static gboolean read_at(const File *file, guint64 offset, guint8 *bytes, gsize count)
{
  memset(bytes, 0, count);
  return pxw_stream_read_at(file->stream, (goffset)offset, bytes, count) > 0;
}

static gboolean has_text(const guint8 *bytes, const char *text)
{
  return memcmp(bytes, text, strlen(text)) == 0;
}

static gboolean has_any_text(const guint8 *bytes, const char *const *texts)
{
  for (; *texts; texts++)
    if (has_text(bytes, *texts))
      return TRUE;
  return FALSE;
}

static gboolean is_still(const guint8 *head, const char *path)
{
  static const char *const starts[] = {"\x89PNG",    "II*",    "II+",     "GIF8", "\xff\x0a",
                                       "#?RADIANCE", "#?RGBE", "v/1\x01", NULL};
  static const char *const boxes[] = {"ftypheic", "ftypheix", "ftypmif1", "ftypavif",
                                      "JXL ",     "jP  ",     NULL};

  if (has_text(head, "\xff\xd8\xff")) {
    /* A Motion JPEG stream starts as a JPEG file does. */
    g_autofree char *extension = pxw_path_get_extension(path);
    return !g_str_has_prefix(extension, "mjp");
  }
  gboolean big_endian_tiff = has_text(head, "MM") && head[2] == 0;
  gboolean webp = has_text(head, "RIFF") && has_text(head + 8, "WEBP");
  gboolean netpbm =
      head[0] == 'P' && head[1] && strchr("123456Ff", head[1]) && g_ascii_isspace(head[2]);
  return big_endian_tiff || webp || netpbm || has_any_text(head, starts) ||
         has_any_text(head + 4, boxes) || pxw_bmp_has_signature(head, HEAD_SIZE);
}

/* MP4 and QuickTime are a row of boxes, each headed by its size. Phones append data that is no
 * box, so only the boxes that hold the movie count. */
static guint64 measure_boxes(const File *file)
{
  static const char *const essential[] = {"mdat", "moov", NULL};
  guint8 header[16];

  for (guint64 offset = 0; read_at(file, offset, header, sizeof header);) {
    guint64 size = pxw_bytes_get_number(header, 4);
    if (size == 1)
      size = pxw_bytes_get_number(header + 8, 8);
    if (size < 8 || has_text(header + 4, "moof")) /* fragments declare no end */
      break;
    if (size > file->size - offset)
      return has_any_text(header + 4, essential) ? offset + MIN(size, G_MAXINT64) : 0;
    offset += size;
  }
  return 0;
}

/* Reads an EBML size and returns its length, or 0 if it is malformed or "unknown". */
static guint read_ebml_size(const guint8 *bytes, guint64 *size)
{
  if (bytes[0] == 0)
    return 0;
  guint length = 9 - g_bit_storage(bytes[0]);
  guint64 mask = (G_GUINT64_CONSTANT(1) << (7 * length)) - 1;
  *size = pxw_bytes_get_number(bytes, length) & mask;
  return *size == mask ? 0 : length;
}

/* Matroska and WebM: a header, then a segment whose size only a live recording leaves open. */
static guint64 measure_segment(const File *file)
{
  guint64 size = 0;
  guint length = read_ebml_size(file->head + 4, &size);
  guint64 offset = 4 + length + size;
  guint8 header[12];

  if (length == 0 || !read_at(file, offset, header, sizeof header) ||
      !has_text(header, "\x18\x53\x80\x67"))
    return 0;
  length = read_ebml_size(header + 4, &size);
  return length > 0 ? offset + 4 + length + size : 0;
}

static guint64 measure_riff(const File *file)
{
  guint32 size;
  memcpy(&size, file->head + 4, sizeof size);
  return size == G_MAXUINT32 ? 0 : (guint64)GUINT32_FROM_LE(size) + 8;
}

/* The size that the file says it has at least, or 0. */
static guint64 measure(const File *file)
{
  static const char *const first_boxes[] = {"ftyp", "moov", "mdat", "wide", "free", NULL};

  if (has_any_text(file->head + 4, first_boxes))
    return measure_boxes(file);
  if (has_text(file->head, "\x1a\x45\xdf\xa3"))
    return measure_segment(file);
  return has_text(file->head, "RIFF") ? measure_riff(file) : 0;
}

static gboolean examine_contents(File *file, const char *path, PxwContainer *container,
                                 GError **error)
{
  if (!read_at(file, 0, file->head, sizeof file->head))
    return pxw_fail_file(error, _("The file is empty."));

  guint64 declared = measure(file);
  if (declared > file->size) {
    g_autofree char *missing = g_format_size(declared - file->size);
    return pxw_fail_file(error, _("The file is truncated: it is %s short. Copy it again."),
                         missing);
  }

  if (has_text(file->head, "YUV4MPEG2"))
    *container = PXW_CONTAINER_Y4M;
  else
    *container = is_still(file->head, path) ? PXW_CONTAINER_STILL : PXW_CONTAINER_OTHER;
  return TRUE;
}

gboolean pxw_container_examine(const char *path, PxwContainer *container, GError **error)
{
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
    if (errno == ENOENT)
      return pxw_fail_file(error, _("No such file. Check the name and the folder."));
    return pxw_fail_errno(error, errno);
  }
  if (S_ISDIR(status.st_mode))
    return pxw_fail_file(error, _("It is a folder. Name a file, or numbered files as in "
                                  "'shot.%%04d.png'."));
  if (S_ISFIFO(status.st_mode)) {
    *container = PXW_CONTAINER_Y4M;
    return TRUE;
  }
  if (!S_ISREG(status.st_mode))
    return pxw_fail_file(error, _("It is a device. For a camera, use 'camera' or 'camera:NAME'."));

  g_autoptr(GInputStream) stream = pxw_stream_open_input(path, error);
  File file = {.stream = stream, .size = (guint64)status.st_size};
  return stream && examine_contents(&file, path, container, error);
}
