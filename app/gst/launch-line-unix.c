#include "gst/launch-line.h"

char *pxw_launch_line_read(void)
{
  char *line = NULL;
  gsize length = 0;
  if (!g_file_get_contents("/proc/self/cmdline", &line, &length, NULL))
    return NULL;
  for (gsize i = 0; i < length; i++)
    if (!line[i])
      line[i] = ' ';
  return line;
}
