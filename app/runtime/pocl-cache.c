#include "runtime/pocl-cache.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PRIVATE_FOLDER 0700

static char *temporary;

static void remove_tree(const char *path)
{
  GDir *dir = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
  if (dir) {
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
      g_autofree char *child = g_build_filename(path, name, NULL);
      remove_tree(child);
    }
    g_dir_close(dir);
  }
  (void)g_remove(path);
}

static void remove_temporary(void)
{
  remove_tree(temporary);
}

void pxw_pocl_cache_ensure(void)
{
  const char *cache = g_get_user_cache_dir();
  if (g_getenv("POCL_CACHE_DIR") ||
      (g_mkdir_with_parents(cache, PRIVATE_FOLDER) == 0 && g_access(cache, W_OK) == 0))
    return;
  temporary = g_dir_make_tmp("pixweld-pocl-XXXXXX", NULL);
  if (!temporary)
    return;
  g_setenv("POCL_CACHE_DIR", temporary, TRUE);
  (void)atexit(remove_temporary);
}
