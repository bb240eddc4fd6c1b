#include "runtime/device-verdict.h"

#include "graph/error.h"
#include "runtime/device-test.h"
#include "runtime/disk-cache.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A file is one line: PASSED, or WRONG and what was wrong. Anything else counts as no file. */
#define PASSED "passed"
#define WRONG "wrong: "

static GMutex lock;          /* held during a test, so that two threads do not both run it */
static GHashTable *verdicts; /* PxwDeviceInfo -> why it failed, or NULL if it passed */

static GHashTable *get_verdicts(void)
{
  if (!verdicts)
    verdicts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return verdicts;
}

static char *get_path(const PxwDeviceInfo *info)
{
  g_autofree char *key = g_strjoin("\n", PXW_DEVICE_TEST_VERSION, PXW_BUILD_OPTIONS, info->name,
                                   info->platform_name, info->driver_version, NULL);
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  return g_build_filename(g_get_user_cache_dir(), "pixweld", "self-tests", name, NULL);
}

static char *describe_wrong(const char *wrong)
{
  /* Translators: %s is a subject such as "arithmetic" or "rounding". */
  return wrong ? g_strdup_printf(_("It gave wrong results for %s."), _(wrong)) : NULL;
}

static gboolean load(const PxwDeviceInfo *info, char **failure)
{
  g_autofree char *path = get_path(info);
  g_autofree char *line = NULL;
  if (!g_file_get_contents(path, &line, NULL, NULL) || !g_str_is_ascii(line) ||
      !g_str_has_suffix(line, "\n"))
    return FALSE;
  g_strchomp(line);
  if (g_str_has_prefix(line, WRONG))
    *failure = describe_wrong(line + strlen(WRONG));
  return *failure || g_str_equal(line, PASSED);
}

/* Where nothing can be written, the next process tests again. */
static void store(const PxwDeviceInfo *info, const char *wrong)
{
  g_autofree char *path = get_path(info);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *line = g_strconcat(wrong ? WRONG : PASSED, wrong ? wrong : "", "\n", NULL);
  if (g_mkdir_with_parents(folder, PXW_CACHE_FOLDER_MODE) == 0)
    g_file_set_contents(path, line, -1, NULL);
}

/* FALSE only for an error that is not the device's. */
static gboolean test(const PxwDeviceInfo *info, char **failure, PxwDevice **opened, GError **error)
{
  g_autoptr(GError) cause = NULL;
  const char *wrong = NULL;
  g_autoptr(PxwDevice) device = pxw_device_open(info, NULL, &cause);
  if (device && pxw_device_test(device, &wrong, &cause)) {
    store(info, wrong);
    *failure = describe_wrong(wrong);
  } else if (cause->code == PXW_ERROR_DEVICE) {
    *failure = g_strdup(cause->message);
  } else {
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
  }
  if (opened && !*failure)
    *opened = g_steal_pointer(&device);
  return TRUE;
}

gboolean pxw_device_test_is_off(void)
{
  return g_strcmp0(g_getenv("PIXWELD_SELF_TEST"), "off") == 0;
}

gboolean pxw_device_check(const PxwDeviceInfo *info, PxwDevice **opened, GError **error)
{
  if (pxw_device_test_is_off())
    return TRUE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  char *failure = NULL;
  if (!g_hash_table_lookup_extended(get_verdicts(), info, NULL, (gpointer *)&failure)) {
    if (!load(info, &failure) && !test(info, &failure, opened, error))
      return FALSE;
    g_hash_table_insert(get_verdicts(), (gpointer)info, failure);
  }
  if (failure)
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE, _("The device '%s' failed its self-test. %s"),
                info->name, failure);
  return !failure;
}

char *pxw_device_get_failure(const PxwDeviceInfo *info)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  return g_strdup(g_hash_table_lookup(get_verdicts(), info));
}

void pxw_device_forget_verdict(const PxwDeviceInfo *info)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autofree char *path = get_path(info);
  g_hash_table_remove(get_verdicts(), info);
  (void)g_unlink(path);
}
