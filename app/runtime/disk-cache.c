#include "runtime/disk-cache.h"

#include <glib/gstdio.h>
#include <utime.h>

/* An entry is the SHA-256 of the binary, then the binary: drivers crash on damaged ones. */
#define DIGEST_SIZE 32
#define PRIVATE_FILE 0600

typedef struct {
  char *path;
  guint64 size;
  gint64 last_used;
} Listed;

static char *get_folder(void)
{
  return g_build_filename(g_get_user_cache_dir(), "pixweld", "programs", NULL);
}

static char *get_path(const PxwDeviceInfo *info, const char *source)
{
  const char *parts[] = {source, PXW_BUILD_OPTIONS, info->name, info->platform_name,
                         info->driver_version};
  g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    g_checksum_update(key, (const guchar *)parts[i], (gssize)strlen(parts[i]) + 1);
  g_autofree char *folder = get_folder();
  return g_build_filename(folder, g_checksum_get_string(key), NULL);
}

static void compute_digest(const guchar *binary, gsize size, guint8 *digest)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  gsize length = DIGEST_SIZE;
  g_checksum_update(checksum, binary, (gssize)size);
  g_checksum_get_digest(checksum, digest, &length);
}

gboolean pxw_disk_cache_has(const PxwDeviceInfo *info, const char *source)
{
  g_autofree char *path = get_path(info, source);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

GBytes *pxw_disk_cache_load(const PxwDeviceInfo *info, const char *source)
{
  g_autofree char *path = get_path(info, source);
  g_autofree char *entry = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &entry, &size, NULL) || size <= DIGEST_SIZE)
    return NULL;

  const guchar *binary = (const guchar *)entry + DIGEST_SIZE;
  guint8 digest[DIGEST_SIZE];
  compute_digest(binary, size - DIGEST_SIZE, digest);
  if (memcmp(digest, entry, DIGEST_SIZE) != 0)
    return NULL;
  g_utime(path, NULL);
  return g_bytes_new(binary, size - DIGEST_SIZE);
}

void pxw_disk_cache_store(const PxwDeviceInfo *info, const char *source, GBytes *binary)
{
  gsize size = 0;
  const guchar *data = g_bytes_get_data(binary, &size);
  g_autofree char *folder = get_folder();
  if (size == 0 || g_mkdir_with_parents(folder, PXW_CACHE_FOLDER_MODE) != 0)
    return;

  g_autofree guchar *entry = g_malloc(DIGEST_SIZE + size);
  compute_digest(data, size, entry);
  memcpy(entry + DIGEST_SIZE, data, size);
  g_autofree char *path = get_path(info, source);
  g_file_set_contents_full(path, (const char *)entry, (gssize)(DIGEST_SIZE + size),
                           G_FILE_SET_CONTENTS_CONSISTENT, PRIVATE_FILE, NULL);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
  const Listed *x = a, *y = b;
  return (x->last_used < y->last_used) - (x->last_used > y->last_used);
}

void pxw_disk_cache_trim(guint64 limit)
{
  g_autofree char *folder = get_folder();
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  if (!dir)
    return;
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Listed));
  for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
    Listed entry = {.path = g_build_filename(folder, name, NULL)};
    GStatBuf status;
    if (g_stat(entry.path, &status) == 0) {
      entry.size = status.st_size;
      entry.last_used = status.st_mtime;
    }
    g_array_append_val(entries, entry);
  }

  g_array_sort(entries, compare_newest_first);
  guint64 total = 0;
  for (guint i = 0; i < entries->len; i++) {
    Listed *entry = &g_array_index(entries, Listed, i);
    total += entry->size;
    if (total > limit)
      g_unlink(entry->path);
    g_free(entry->path);
  }
}
