/* Finds the names that gst-launch is about to set on pixweld elements.
 *
 * GStreamer's parser looks each name up in the element's class before there is an element, and so
 * before there is a graph. For `pixweld graph=look.weld strength=2`, the class must know the name.
 */
#pragma once

#include <glib.h>

/* Empty in any other program, and where its arguments cannot be read. It may hold too many. */
GStrv pxw_launch_line_list_names(void);

/* Each platform has this: the process's arguments with spaces between them, as gst-launch joins
 * them, or NULL. */
char *pxw_launch_line_read(void);
