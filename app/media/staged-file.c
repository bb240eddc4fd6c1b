#include "media/staged-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "graph/links.h"
#include "media/path.h"
#include "media/report.h"

struct PxwStagedFile {
  char *target;
  char *temporary; /* NULL when writing in place, and once committed */
  GList link;      /* in `temporaries` */
};

G_LOCK_DEFINE_STATIC(temporaries);
static GQueue temporaries; /* of paths */

static gboolean check_replaceable(const char *target, GHashTable *inputs, GError **error)
{
  if (g_file_test(target, G_FILE_TEST_IS_DIR))
    return pxw_fail_file(error, _("It is a folder. Name a file."));

  g_autofree char *identity = pxw_path_identify(target);
  if (inputs && identity && g_hash_table_contains(inputs, identity))
    return pxw_fail_usage(error, _("It is also an input, which would be lost. "
                                   "Choose another name."));
  return g_access(target, W_OK) == 0 || pxw_fail_errno(error, errno);
}

static gboolean make_temporary(PxwStagedFile *file, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(file->target);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
    g_autofree char *name = g_filename_display_name(folder);
    return pxw_fail_file(error, _("There is no folder '%s'. Make it first."), name);
  }

  g_autofree char *path = g_build_filename(folder, ".pixweld-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(path, O_RDWR, 0666);
  if (descriptor < 0)
    return pxw_fail_errno(error, errno);
  g_close(descriptor, NULL);
  file->link.data = file->temporary = g_steal_pointer(&path);
  G_LOCK(temporaries);
  g_queue_push_tail_link(&temporaries, &file->link);
  G_UNLOCK(temporaries);
  return TRUE;
}

static void forget_temporary(PxwStagedFile *file)
{
  G_LOCK(temporaries);
  g_queue_unlink(&temporaries, &file->link);
  G_UNLOCK(temporaries);
  g_clear_pointer(&file->temporary, g_free);
}

void pxw_staged_file_abandon_all(void)
{
  G_LOCK(temporaries);
  for (const GList *link = temporaries.head; link; link = link->next)
    g_unlink(link->data);
  G_UNLOCK(temporaries);
}

PxwStagedFile *pxw_staged_file_new(const char *target, GHashTable *inputs, GError **error)
{
  GStatBuf status;
  gboolean exists = g_stat(target, &status) == 0;
  if (!exists && errno != ENOENT) {
    pxw_fail_errno(error, errno);
    return NULL;
  }
  if (exists && !check_replaceable(target, inputs, error))
    return NULL;

  g_autoptr(PxwStagedFile) file = g_new0(PxwStagedFile, 1);
  if (exists && !S_ISREG(status.st_mode)) {
    file->target = g_strdup(target);
    return g_steal_pointer(&file);
  }
  file->target = pxw_follow_links(target);
  if (!make_temporary(file, error))
    return NULL;
  if (exists)
    g_chmod(file->temporary, (int)(status.st_mode & 0777));
  return g_steal_pointer(&file);
}

void pxw_staged_file_free(PxwStagedFile *file)
{
  if (file->temporary) {
    g_unlink(file->temporary);
    forget_temporary(file);
  }
  g_free(file->target);
  g_free(file);
}

const char *pxw_staged_file_get_path(const PxwStagedFile *file)
{
  return file->temporary ? file->temporary : file->target;
}

static gboolean flush_to_disk(const char *path, GError **error)
{
  int descriptor = g_open(path, O_RDWR, 0);
  if (descriptor < 0)
    return pxw_fail_errno(error, errno);
  gboolean flushed = g_fsync(descriptor) == 0 || errno == EINVAL || pxw_fail_errno(error, errno);
  g_close(descriptor, NULL);
  return flushed;
}

gboolean pxw_staged_file_commit(PxwStagedFile *file, GError **error)
{
  if (!file->temporary)
    return TRUE;
  /* Or a power cut could leave neither the old file nor the new one. */
  if (g_file_test(file->target, G_FILE_TEST_EXISTS) && !flush_to_disk(file->temporary, error))
    return FALSE;
  if (g_rename(file->temporary, file->target) != 0)
    return pxw_fail_errno(error, errno);
  forget_temporary(file);
  return TRUE;
}
