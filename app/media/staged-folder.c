#include "media/staged-folder.h"

#include <glib/gstdio.h>
#include <string.h>

#include "media/scratch.h"

#define PREFIX ".pixweld-unfinished-"

struct PxwStagedFolder {
  char *parent, *path;
  int lock; /* a descriptor, or -1 */
  guint n_users, n_paths;
};

G_LOCK_DEFINE_STATIC(folders);
static GList *folders;
static GHashTable *swept;

static void remove_folder(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_unlink(file);
  }
  g_rmdir(path);
}

static PxwStagedFolder *find_or_make(const char *parent)
{
  for (const GList *link = folders; link; link = link->next)
    if (g_str_equal(((PxwStagedFolder *)link->data)->parent, parent))
      return link->data;

  g_autofree char *path = g_build_filename(parent, PREFIX "XXXXXX", NULL);
  if (!g_mkdtemp(path))
    return NULL;
  PxwStagedFolder *folder = g_new0(PxwStagedFolder, 1);
  folder->lock = pxw_scratch_lock_folder(path);
  folder->parent = g_strdup(parent);
  folder->path = g_steal_pointer(&path);
  folders = g_list_prepend(folders, folder);
  return folder;
}

PxwStagedFolder *pxw_staged_folder_acquire(const char *parent)
{
  G_LOCK(folders);
  PxwStagedFolder *folder = find_or_make(parent);
  if (folder)
    folder->n_users++;
  G_UNLOCK(folders);
  return folder;
}

void pxw_staged_folder_release(PxwStagedFolder *folder)
{
  G_LOCK(folders);
  if (--folder->n_users == 0) {
    folders = g_list_remove(folders, folder);
    remove_folder(folder->path);
    if (folder->lock >= 0)
      g_close(folder->lock, NULL);
    g_free(folder->parent);
    g_free(folder->path);
    g_free(folder);
  }
  G_UNLOCK(folders);
}

char *pxw_staged_folder_new_path(PxwStagedFolder *folder)
{
  G_LOCK(folders);
  char *path = g_strdup_printf("%s" G_DIR_SEPARATOR_S "%u", folder->path, folder->n_paths++);
  G_UNLOCK(folders);
  return path;
}

static gboolean has_contents(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  return folder && g_dir_read_name(folder);
}

static void remove_if_orphaned(const char *path)
{
  /* An empty one may be so new that its process has yet to lock it. */
  int lock = has_contents(path) ? pxw_scratch_lock_folder(path) : -1;
  if (lock < 0)
    return;
  remove_folder(path);
  g_close(lock, NULL);
}

void pxw_staged_folder_sweep(const char *parent)
{
  G_LOCK(folders);
  if (!swept)
    swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_new = g_hash_table_add(swept, g_strdup(parent));
  G_UNLOCK(folders);

  g_autoptr(GDir) folder = is_new ? g_dir_open(parent, 0, NULL) : NULL;
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (g_str_has_prefix(name, PREFIX)) {
      g_autofree char *path = g_build_filename(parent, name, NULL);
      remove_if_orphaned(path);
    }
}

void pxw_staged_folder_abandon_all(void)
{
  G_LOCK(folders); /* for good, so that no new file is made */
  for (const GList *link = folders; link; link = link->next)
    remove_folder(((PxwStagedFolder *)link->data)->path);
}
