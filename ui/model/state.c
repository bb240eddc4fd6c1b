#include "model/state.h"

#include <errno.h>

#include "media/report.h"

char *pxw_state_get_path(const char *folder, const char *name)
{
  return g_build_filename(g_get_user_state_dir(), "pixweld", folder, name, NULL);
}

gboolean pxw_state_make_room(const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0700) == 0)
    return TRUE;
  const char *cause = g_strerror(errno);
  g_autofree char *name = g_filename_display_name(folder);
  return pxw_fail_file(error, "%s: %s", name, cause);
}

gboolean pxw_state_write(const char *path, const char *text, GError **error)
{
  return pxw_state_make_room(path, error) &&
         g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}
