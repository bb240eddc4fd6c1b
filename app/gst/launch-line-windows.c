#include "gst/launch-line.h"

char *pxw_launch_line_read(void)
{
  g_auto(GStrv) arguments = g_win32_get_command_line();
  return g_strjoinv(" ", arguments);
}
