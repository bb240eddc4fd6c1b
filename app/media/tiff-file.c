#include "media/tiff-file.h"

#include <glib/gi18n-lib.h>

#include "media/file-bytes.h"

G_GNUC_PRINTF(4, 0)
static int keep_message(TIFF *tiff, void *data, const char *module, const char *format,
                        va_list arguments)
{
  PxwTiffFile *file = data;
  if (file && !file->cause)
    file->cause = g_strdup_vprintf(format, arguments);
  return TRUE;
}

gboolean pxw_tiff_open(PxwTiffFile *file, const char *path, const char *mode)
{
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, file);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
  file->tiff = TIFFOpenExt(path, mode, options);
  TIFFOpenOptionsFree(options);
  return file->tiff != NULL;
}

void pxw_tiff_close(PxwTiffFile *file)
{
  g_clear_pointer(&file->tiff, TIFFClose);
  g_clear_pointer(&file->cause, g_free);
}

const char *pxw_tiff_get_cause(const PxwTiffFile *file)
{
  return file->cause ? file->cause : _("libtiff gives no reason");
}

gboolean pxw_tiff_has_signature(GBytes *bytes)
{
  static const char *const signatures[] = {"II*\0", "MM\0*", "II+\0", "MM\0+"};
  for (guint i = 0; i < G_N_ELEMENTS(signatures); i++)
    if (pxw_bytes_start_with(bytes, signatures[i], 4))
      return TRUE;
  return FALSE;
}
