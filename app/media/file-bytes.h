/* Whole files as bytes, and the numbers in them. */
#pragma once

#include <gio/gio.h>

/* Reads only the parts that are touched. */
GBytes *pxw_file_map(const char *path, GError **error);
/* Fills a file that exists. */
gboolean pxw_file_write(const char *path, GOutputVector *parts, gsize n_parts,
                        GCancellable *cancellable, GError **error);

gboolean pxw_bytes_start_with(GBytes *bytes, const char *start, gsize length);

/* Big-endian numbers: up to 8 bytes are read, and up to 4 written. */
guint64 pxw_bytes_get_number(const guint8 *bytes, guint width);
void pxw_bytes_add_number(GByteArray *array, guint32 number, guint width);
void pxw_bytes_add(GByteArray *array, GBytes *bytes);
