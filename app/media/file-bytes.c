#include "media/file-bytes.h"

#include <string.h>

#include "media/report.h"
#include "media/streams.h"

GBytes *pxw_file_map(const char *path, GError **error)
{
  g_autoptr(GError) cause = NULL;
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
  if (file)
    return g_mapped_file_get_bytes(file);
  pxw_fail_with_cause(error, cause);
  return NULL;
}

gboolean pxw_file_write(const char *path, GOutputVector *parts, gsize n_parts,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr(GOutputStream) stream = pxw_stream_open_output(path, error);
  if (!stream || !pxw_stream_write_all(stream, parts, n_parts, cancellable, error))
    return FALSE;

  g_autoptr(GError) cause = NULL;
  return g_output_stream_close(stream, cancellable, &cause) || pxw_fail_with_cause(error, cause);
}

gboolean pxw_bytes_start_with(GBytes *bytes, const char *start, gsize length)
{
  return g_bytes_get_size(bytes) >= length &&
         memcmp(g_bytes_get_data(bytes, NULL), start, length) == 0;
}

guint64 pxw_bytes_get_number(const guint8 *bytes, guint width)
{
  guint64 number = 0;
  for (guint i = 0; i < width; i++)
    number = number << 8 | bytes[i];
  return number;
}

void pxw_bytes_add_number(GByteArray *array, guint32 number, guint width)
{
  guint32 big = GUINT32_TO_BE(number);
  g_byte_array_append(array, (const guint8 *)&big + sizeof big - width, width);
}

void pxw_bytes_add(GByteArray *array, GBytes *bytes)
{
  g_byte_array_append(array, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}
