/* Byte streams whose waits can be canceled, which each platform provides in its own way. */
#pragma once

#include <gio/gio.h>

/* A NULL `path` is the standard input or output, which must not be a terminal. The file to write
 * must exist. A stream that reads a regular file is a GSeekable. */
GInputStream *pxw_stream_open_input(const char *path, GError **error);
GOutputStream *pxw_stream_open_output(const char *path, GError **error);
