#include "graph/links.h"

#define MAX_LINKS 40

char *pxw_follow_links(const char *path)
{
  char *current = g_strdup(path);
  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = g_file_read_link(current, NULL);
    if (!target)
      break;
    g_autofree char *folder = g_path_get_dirname(current);
    g_free(current);
    current = g_path_is_absolute(target) || g_str_equal(folder, ".")
                  ? g_steal_pointer(&target)
                  : g_build_filename(folder, target, NULL);
  }
  return current;
}
