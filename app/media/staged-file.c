#include "media/staged-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "graph/links.h"
#include "media/path.h"
#include "media/report.h"
#include "media/scratch.h"
#include "media/staged-folder.h"

#define READER_POLL_MICROSECONDS 20000

struct PxwStagedFile {
  char *target;
  char *path;   /* where it is written; NULL for a pipe or a device, and once committed */
  int nameless; /* a descriptor, or -1 */
  int special;  /* one that keeps a pipe's reader from seeing the end too early, or -1 */
  PxwStagedFolder *folder; /* set while `path` lies in it */
  gboolean exposed;        /* the target is another name for `path` */
  gboolean replaces;       /* during a commit: there is an old target */
  char *backup;            /* during a commit: another name for that, or NULL */
};

G_LOCK_DEFINE_STATIC(committing);

static gboolean check_replaceable(const char *target, GHashTable *inputs, GError **error)
{
  if (g_file_test(target, G_FILE_TEST_IS_DIR))
    return pxw_fail_file(error, _("It is a folder. Name a file."));
  if (inputs && pxw_path_has_identity(inputs, target))
    return pxw_fail_usage(error, _("It is also an input, which would be lost. "
                                   "Choose another name."));
  return g_access(target, W_OK) == 0 || pxw_fail_errno(error, errno);
}

static gboolean check_folder(const char *folder, GError **error)
{
  g_autofree char *name = g_filename_display_name(folder);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return pxw_fail_file(error, _("There is no folder '%s'. Make it first."), name);
  return g_access(folder, W_OK) == 0 ||
         pxw_fail_file(error, _("No file can be made in the folder '%s': %s."), name,
                       g_strerror(errno));
}

/* A free path in the hidden folder beside the target. */
static char *choose_hidden_path(PxwStagedFile *file, GError **error)
{
  g_autofree char *parent = g_path_get_dirname(file->target);
  if (!file->folder)
    file->folder = pxw_staged_folder_acquire(parent);
  if (file->folder)
    return pxw_staged_folder_new_path(file->folder);
  pxw_fail_errno(error, errno);
  return NULL;
}

static gboolean make_file(PxwStagedFile *file, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(file->target);
  if (!check_folder(folder, error))
    return FALSE;
  pxw_staged_folder_sweep(folder);

  file->nameless = pxw_scratch_open_nameless(folder, &file->path);
  if (file->nameless >= 0)
    return TRUE;
  file->path = choose_hidden_path(file, error);
  if (!file->path)
    return FALSE;
  int descriptor = pxw_scratch_open(file->path, O_WRONLY | O_CREAT);
  return descriptor >= 0 ? g_close(descriptor, error) : pxw_fail_errno(error, errno);
}

/* A plain open() would wait for a pipe's reader too, but could not be canceled. */
static gboolean open_special(PxwStagedFile *file, gboolean is_pipe, GCancellable *cancellable,
                             GError **error)
{
  while ((file->special = pxw_scratch_open_special(file->target)) < 0) {
    if (!is_pipe || errno != ENXIO)
      return pxw_fail_errno(error, errno);
    if (!pxw_check_canceled(cancellable, error))
      return FALSE;
    g_usleep(READER_POLL_MICROSECONDS);
  }
  return TRUE;
}

PxwStagedFile *pxw_staged_file_new(const char *target, GHashTable *inputs,
                                   GCancellable *cancellable, GError **error)
{
  GStatBuf status;
  gboolean exists = g_stat(target, &status) == 0;
  if (!exists && errno != ENOENT) {
    pxw_fail_errno(error, errno);
    return NULL;
  }
  if (exists && !check_replaceable(target, inputs, error))
    return NULL;

  gboolean special = exists && !S_ISREG(status.st_mode);
  g_autoptr(PxwStagedFile) file = g_new0(PxwStagedFile, 1);
  file->nameless = file->special = -1;
  file->target = special ? g_strdup(target) : pxw_follow_links(target);
  gboolean opened = special ? open_special(file, S_ISFIFO(status.st_mode), cancellable, error)
                            : make_file(file, error);
  return opened ? g_steal_pointer(&file) : NULL;
}

/* Removes whatever is not the target. */
static void discard(PxwStagedFile *file)
{
  if (file->folder && file->path && file->nameless < 0)
    g_unlink(file->path);
  if (file->backup)
    g_unlink(file->backup);
  if (file->nameless >= 0)
    pxw_scratch_close_nameless(file->nameless);
  file->nameless = -1;
  g_clear_pointer(&file->folder, pxw_staged_folder_release);
  g_clear_pointer(&file->backup, g_free);
  g_clear_pointer(&file->path, g_free);
}

void pxw_staged_file_free(PxwStagedFile *file)
{
  if (file->exposed && file->path)
    g_unlink(file->target);
  discard(file);
  if (file->special >= 0)
    g_close(file->special, NULL);
  g_free(file->target);
  g_free(file);
}

const char *pxw_staged_file_get_path(const PxwStagedFile *file)
{
  return file->path ? file->path : file->target;
}

void pxw_staged_file_expose(PxwStagedFile *file)
{
  if (file->path && !file->exposed)
    file->exposed = pxw_scratch_link(file->path, file->target);
}

static gboolean flush_to_disk(const char *path, GError **error)
{
  int descriptor = pxw_scratch_open(path, O_RDWR);
  if (descriptor < 0)
    return pxw_fail_errno(error, errno);
  gboolean flushed = g_fsync(descriptor) == 0 || errno == EINVAL || pxw_fail_errno(error, errno);
  g_close(descriptor, NULL);
  return flushed;
}

/* Only a file with a name can take another's place. */
static gboolean give_name(PxwStagedFile *file, GError **error)
{
  if (file->nameless < 0)
    return TRUE;
  g_autofree char *path = choose_hidden_path(file, error);
  if (!path)
    return FALSE;
  if (!pxw_scratch_link(file->path, path))
    return pxw_fail_errno(error, errno);

  pxw_scratch_close_nameless(file->nameless);
  file->nameless = -1;
  g_free(file->path);
  file->path = g_steal_pointer(&path);
  return TRUE;
}

/* Does what is slow or likely to fail, without touching the target. */
static gboolean prepare(PxwStagedFile *file, GError **error)
{
  file->replaces = file->path && !file->exposed && g_file_test(file->target, G_FILE_TEST_EXISTS);
  /* Or a power cut could leave neither the old file nor the new one. */
  return !file->replaces || flush_to_disk(file->path, error);
}

/* On a disk without hard links there is no way back, but the target is whole at all times. */
static void back_up(PxwStagedFile *file)
{
  file->backup = pxw_staged_folder_new_path(file->folder);
  if (!pxw_scratch_link(file->target, file->backup))
    g_clear_pointer(&file->backup, g_free);
}

static gboolean put_in_place(PxwStagedFile *file, gboolean undoable, GError **error)
{
  if (!file->path || file->exposed ||
      (file->nameless >= 0 && pxw_scratch_link(file->path, file->target)))
    return TRUE;
  if (!give_name(file, error))
    return FALSE;
  if (file->replaces)
    pxw_scratch_copy_access(file->target, file->path);
  if (file->replaces && undoable)
    back_up(file);
  return g_rename(file->path, file->target) == 0 || pxw_fail_errno(error, errno);
}

static void undo(const PxwStagedFile *file)
{
  if (file->backup)
    g_rename(file->backup, file->target);
  else if (file->path && !file->replaces)
    g_unlink(file->target);
}

static gboolean name_error(const PxwStagedFile *file, GError **error)
{
  g_autofree char *name = g_filename_display_name(file->target);
  return pxw_blame_target(error, name);
}

static gboolean put_all_in_place(const GPtrArray *files, GError **error)
{
  for (guint i = files->len; i-- > 0;)
    if (!put_in_place(files->pdata[i], i > 0, error)) {
      for (guint k = i + 1; k < files->len; k++)
        undo(files->pdata[k]);
      return name_error(files->pdata[i], error);
    }
  return TRUE;
}

gboolean pxw_staged_files_commit(const GPtrArray *files, GError **error)
{
  for (guint i = 0; i < files->len; i++)
    if (!prepare(files->pdata[i], error))
      return name_error(files->pdata[i], error);

  G_LOCK(committing);
  gboolean committed = put_all_in_place(files, error);
  G_UNLOCK(committing);
  for (guint i = 0; committed && i < files->len; i++)
    discard(files->pdata[i]);
  return committed;
}

void pxw_staged_file_abandon_all(void)
{
  G_LOCK(committing);
  pxw_staged_folder_abandon_all();
}
