#include "runtime/pocl-cache.h"

#include "runtime/disk-cache.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PLATFORM_NAME "Portable Computing Language"
#define PROBE_SIZE (1 << 20)

/* A binary starts with MAGIC, and names its folder in the cache at KEY_OFFSET. Further on, each
 * file is its path from there and then its contents, each after its length. */
#define MAGIC "poclbin"
#define KEY_OFFSET 36
#define KEY_LENGTH 40
#define KEY_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_/"
/* A kernel's machine code is /KERNEL/FORM/KERNEL.so. This form serves work-groups of any size. */
#define GENERAL_FORM "0-0-0"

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

/* Only writing tells, as permissions say nothing of a full disk or a quota. */
static gboolean has_room(const char *folder)
{
  g_autofree char *path = g_build_filename(folder, "probe-XXXXXX", NULL);
  int file = g_mkdir_with_parents(folder, PXW_CACHE_FOLDER_MODE) == 0 ? g_mkstemp(path) : -1;
  if (file < 0)
    return FALSE;
  g_autofree char *zeros = g_malloc0(PROBE_SIZE);
  gboolean written = write(file, zeros, PROBE_SIZE) == PROBE_SIZE;
  written = g_close(file, NULL) && written;
  (void)g_remove(path);
  return written;
}

static char *get_folder(void)
{
  const char *chosen = g_getenv("POCL_CACHE_DIR");
  return chosen && *chosen ? g_strdup(chosen)
                           : g_build_filename(g_get_user_cache_dir(), "pocl", "kcache", NULL);
}

void pxw_pocl_cache_ensure(void)
{
  g_autofree char *folder = get_folder();
  temporary = has_room(folder) ? NULL : g_dir_make_tmp("pixweld-pocl-XXXXXX", NULL);
  /* Named in either case, as PoCL would take another, untried, in a child without a cache. */
  g_setenv("POCL_CACHE_DIR", temporary ? temporary : folder, TRUE);
  if (temporary)
    (void)atexit(remove_temporary);
}

char *pxw_pocl_cache_make_options(const PxwDeviceInfo *info)
{
  if (!g_str_equal(info->platform_name, PLATFORM_NAME))
    return g_strdup(PXW_BUILD_OPTIONS);
  /* Not g_random_int(), whose seed a host program may have set. */
  g_autoptr(GRand) random = g_rand_new();
  guint32 high = g_rand_int(random), low = g_rand_int(random);
  return g_strdup_printf(PXW_BUILD_OPTIONS " -DPIXWELD_BUILD=0x%08x%08x", high, low);
}

static guint32 read_length(const char *at)
{
  guint32 length = 0;
  memcpy(&length, at, sizeof length);
  return GUINT32_FROM_LE(length);
}

/* NULL if the binary holds no such file. */
static GBytes *find_packed(GBytes *binary, const char *name)
{
  gsize size = 0, length = strlen(name), heading = length + 2 * sizeof(guint32);
  const char *data = g_bytes_get_data(binary, &size);
  for (gsize at = 0; at + heading <= size; at++) {
    if (read_length(data + at) != length || memcmp(data + at + sizeof(guint32), name, length) != 0)
      continue;
    gsize start = at + heading, count = read_length(data + start - sizeof(guint32));
    return count <= size - start ? g_bytes_new_from_bytes(binary, start, count) : NULL;
  }
  return NULL;
}

/* What the file `name` should hold, or NULL. In a program that has not turned that off, PoCL adds
 * forms for single sizes, which the binary cannot vouch for; the general one takes their place. */
static GBytes *find_right_contents(GBytes *binary, const char *name)
{
  GBytes *packed = find_packed(binary, name);
  g_auto(GStrv) parts = g_strsplit(name, "/", -1);
  if (packed || g_strv_length(parts) != 4)
    return packed;
  g_autofree char *general = g_strjoin("/", "", parts[1], GENERAL_FORM, parts[3], NULL);
  return find_packed(binary, general);
}

/* Replaced and not removed, as another process may be about to load it. */
static gboolean mend_file(const char *path, GBytes *packed)
{
  gsize size = 0, found_size = 0;
  const char *right = g_bytes_get_data(packed, &size);
  g_autofree char *found = NULL;
  return (g_file_get_contents(path, &found, &found_size, NULL) && found_size == size &&
          memcmp(found, right, size) == 0) ||
         g_file_set_contents(path, right, (gssize)size, NULL);
}

static gboolean mend_tree(const char *root, const char *name, GBytes *binary)
{
  g_autofree char *path = g_strconcat(root, name, NULL);
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
  g_autoptr(GBytes) packed = dir ? NULL : find_right_contents(binary, name);
  if (packed)
    return mend_file(path, packed);
  for (const char *child; dir && (child = g_dir_read_name(dir));) {
    g_autofree char *inner = g_strconcat(name, "/", child, NULL);
    if (!mend_tree(root, inner, binary))
      return FALSE;
  }
  return TRUE;
}

gboolean pxw_pocl_cache_mend(GBytes *binary)
{
  gsize size = 0;
  const char *data = g_bytes_get_data(binary, &size);
  if (size < KEY_OFFSET + KEY_LENGTH || memcmp(data, MAGIC, sizeof MAGIC) != 0)
    return TRUE;
  g_autofree char *key = g_strndup(data + KEY_OFFSET, KEY_LENGTH);
  if (!*key || key[strspn(key, KEY_LETTERS)])
    return TRUE;
  g_autofree char *folder = get_folder();
  g_autofree char *root = g_build_filename(folder, key, NULL);
  return g_mkdir_with_parents(root, PXW_CACHE_FOLDER_MODE) == 0 && mend_tree(root, "", binary);
}
