#include "model/folder-watch.h"

/* Text editors save in several steps, between which a file may be empty or gone. */
#define SETTLE_MS 100

struct PxwFolderWatch {
  GSourceOnceFunc func;
  gpointer data;
  GStrv folders, files;
  GPtrArray *monitors;
  guint timeout;
};

static void on_settled(gpointer data)
{
  PxwFolderWatch *watch = data;
  watch->timeout = 0;
  watch->func(watch->data);
}

static void on_changed(PxwFolderWatch *watch)
{
  g_clear_handle_id(&watch->timeout, g_source_remove);
  watch->timeout = g_timeout_add_once(SETTLE_MS, on_settled, watch);
}

static void stop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

PxwFolderWatch *pxw_folder_watch_new(GSourceOnceFunc func, gpointer data)
{
  PxwFolderWatch *watch = g_new(PxwFolderWatch, 1);
  *watch = (PxwFolderWatch){func, data, g_new0(char *, 1), g_new0(char *, 1),
                            g_ptr_array_new_with_free_func(stop_monitor)};
  return watch;
}

void pxw_folder_watch_free(PxwFolderWatch *watch)
{
  g_clear_handle_id(&watch->timeout, g_source_remove);
  g_ptr_array_unref(watch->monitors);
  g_strfreev(watch->folders);
  g_strfreev(watch->files);
  g_free(watch);
}

static void add_monitors(PxwFolderWatch *watch, GStrv paths, gboolean folders)
{
  for (; *paths; paths++) {
    g_autoptr(GFile) file = g_file_new_for_path(*paths);
    GFileMonitor *monitor = folders
                                ? g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL)
                                : g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
      continue;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_changed), watch);
    g_ptr_array_add(watch->monitors, monitor);
  }
}

void pxw_folder_watch_set(PxwFolderWatch *watch, const char *const *folders,
                          const char *const *files)
{
  if (g_strv_equal(folders, (const char *const *)watch->folders) &&
      g_strv_equal(files, (const char *const *)watch->files))
    return;
  g_strfreev(watch->folders);
  g_strfreev(watch->files);
  watch->folders = g_strdupv((GStrv)folders);
  watch->files = g_strdupv((GStrv)files);
  g_ptr_array_set_size(watch->monitors, 0);
  add_monitors(watch, watch->folders, TRUE);
  add_monitors(watch, watch->files, FALSE);
}
