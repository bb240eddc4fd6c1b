#include "runtime/disk-cache.h"

#include <glib/gstdio.h>

/* An entry is the SHA-256 of the binary, then the binary: drivers crash on damaged ones. */
#define DIGEST_SIZE 32
#define PRIVATE_FOLDER 0700
#define PRIVATE_FILE 0600

static char *get_path(PxwDevice *device, const char *source)
{
  const PxwDeviceInfo *info = pxw_device_get_info(device);
  const char *parts[] = {source, PXW_BUILD_OPTIONS, info->name, info->platform_name,
                         info->driver_version};
  g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    g_checksum_update(key, (const guchar *)parts[i], (gssize)strlen(parts[i]) + 1);
  return g_build_filename(g_get_user_cache_dir(), "pixweld", "programs", g_checksum_get_string(key),
                          NULL);
}

static void compute_digest(const guchar *binary, gsize size, guint8 *digest)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  gsize length = DIGEST_SIZE;
  g_checksum_update(checksum, binary, (gssize)size);
  g_checksum_get_digest(checksum, digest, &length);
}

gboolean pxw_disk_cache_has(PxwDevice *device, const char *source)
{
  g_autofree char *path = get_path(device, source);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static cl_program load_binary(PxwDevice *device, const guchar *binary, size_t size)
{
  cl_device_id id = pxw_device_get_info(device)->id;
  cl_program program =
      clCreateProgramWithBinary(pxw_device_get_context(device), 1, &id, &size, &binary, NULL, NULL);
  if (program && clBuildProgram(program, 1, &id, PXW_BUILD_OPTIONS, NULL, NULL) != CL_SUCCESS)
    g_clear_pointer(&program, clReleaseProgram);
  return program;
}

cl_program pxw_disk_cache_load(PxwDevice *device, const char *source)
{
  g_autofree char *path = get_path(device, source);
  g_autofree char *entry = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &entry, &size, NULL) || size <= DIGEST_SIZE)
    return NULL;

  const guchar *binary = (const guchar *)entry + DIGEST_SIZE;
  guint8 digest[DIGEST_SIZE];
  compute_digest(binary, size - DIGEST_SIZE, digest);
  if (memcmp(digest, entry, DIGEST_SIZE) != 0)
    return NULL;
  return load_binary(device, binary, size - DIGEST_SIZE);
}

void pxw_disk_cache_store(PxwDevice *device, const char *source, cl_program program)
{
  g_autofree char *path = get_path(device, source);
  g_autofree char *folder = g_path_get_dirname(path);
  size_t size = 0;
  if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) != 0 ||
      clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS ||
      size == 0)
    return;

  g_autofree guchar *entry = g_malloc0(DIGEST_SIZE + size);
  guchar *binary = entry + DIGEST_SIZE;
  if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) != CL_SUCCESS)
    return;
  compute_digest(binary, size, entry);
  g_file_set_contents_full(path, (const char *)entry, (gssize)(DIGEST_SIZE + size),
                           G_FILE_SET_CONTENTS_CONSISTENT, PRIVATE_FILE, NULL);
}
