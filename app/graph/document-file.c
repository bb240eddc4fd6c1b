/* Reading and writing documents as files. */
#include "graph/document.h"

#include "graph/error.h"
#include "graph/links.h"
#include "graph/text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>

/* Far above any graph, and low enough that naming a video by mistake fails at once. */
#define MAX_FILE_BYTES (64 << 20)

static GString *read_bytes(const char *path, GError **error)
{
  g_autoptr(GString) bytes = g_string_new(NULL);
  FILE *file = g_fopen(path, "rb");
  int failure = file ? 0 : errno;
  char block[BUFSIZ];

  while (file && !failure && !feof(file) && bytes->len <= MAX_FILE_BYTES) {
    gsize length = fread(block, 1, sizeof block, file);
    failure = ferror(file) ? errno : 0;
    g_string_append_len(bytes, block, length);
  }
  if (file)
    fclose(file);
  if (!failure)
    return g_steal_pointer(&bytes);

  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, PXW_ERROR, PXW_ERROR_FILE, _("Cannot read the graph %s: %s. Check the path."),
              name, g_strerror(failure));
  return NULL;
}

PxwDocument *pxw_document_load(const char *path, GError **error)
{
  g_autoptr(GString) bytes = read_bytes(path, error);

  if (!bytes)
    return NULL;
  g_autofree char *text =
      bytes->len > MAX_FILE_BYTES ? NULL : pxw_text_decode(bytes->str, bytes->len);
  if (text)
    return pxw_document_parse(text, path);

  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
              _("%s is not a graph. Name a .weld file, which is text that starts with "
                "'pixweld 1'."),
              name);
  return NULL;
}

gboolean pxw_document_save(const PxwDocument *document, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *target = pxw_follow_links(path);
  g_autoptr(GError) cause = NULL;
  GStatBuf status;
  int mode = g_stat(target, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;

  if (!(mode & 0222)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_FILE,
                _("Cannot save %s, which is read-only. Save it under another name."), name);
    return FALSE;
  }
  if (g_file_set_contents_full(target, pxw_document_get_text(document), -1,
                               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                               &cause))
    return TRUE;
  g_set_error(error, PXW_ERROR, PXW_ERROR_FILE, _("Cannot save %s: %s. Save it somewhere else."),
              name, cause->message);
  return FALSE;
}
