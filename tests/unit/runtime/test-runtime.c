/* Choosing a device, and building and caching programs. */
#include "device-fixture.h"
#include "graph/error.h"
#include "runtime/builder.h"
#include "runtime/copier.h"
#include "runtime/disk-cache.h"
#include "runtime/parallel.h"
#include "runtime/programs.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <utime.h>

/* The tests share a device, so each has programs of its own. */
enum {
  CACHED = 1,
  UNSTORED,
  AFTER_FAILURE,
  FIRST,
  FRESH,
  STALE,
  LATER,
  PREBUILT,
  FIRST_OF_MANY,
  LAST_OF_MANY = FIRST_OF_MANY + 2,
};

static PxwDevice *get_device(void)
{
  return device_fixture_get("cpu");
}

static char *make_source(int number)
{
  return g_strdup_printf("kernel void put(global int *out, int n) { if (n) *out = %d; }", number);
}

static PxwRecipe *make_recipe(int number)
{
  static const PxwPlanArgument arguments[] = {{PXW_ARGUMENT_BUFFER}, {PXW_ARGUMENT_INT}};
  static const PxwPlanLaunch launch = {0, "put", arguments, 2, .group_size = {1, 1}};
  g_autofree char *source = make_source(number);
  return pxw_recipe_new(source, (const PxwPlanLaunch *[]){&launch}, 1);
}

static void check_program(PxwDevice *device, int number)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwRecipe) recipe = make_recipe(number);
  cl_program program = pxw_programs_get(pxw_device_get_programs(device), recipe, NULL, &error);
  g_assert_no_error(error);

  cl_int value = -1;
  const size_t one[] = {1, 1};
  cl_command_queue queue = pxw_device_create_queue(device, NULL);
  cl_mem out = clCreateBuffer(pxw_device_get_context(device), 0, sizeof value, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "put", NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &out);
  clSetKernelArg(kernel, 1, sizeof value, &value);
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, one, one, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
  g_assert_cmpint(value, ==, number);
  clReleaseKernel(kernel);
  clReleaseMemObject(out);
  clReleaseCommandQueue(queue);
  clReleaseProgram(program);
}

static guint count_builds_on(PxwDevice *device, int number)
{
  guint before = pxw_device_count_builds(device);
  check_program(device, number);
  check_program(device, number);
  return pxw_device_count_builds(device) - before;
}

/* As a new process would. */
static guint count_builds_afresh(int number)
{
  g_autoptr(PxwDevice) device = pxw_device_open(pxw_device_get_info(get_device()), NULL, NULL);
  return count_builds_on(device, number);
}

static char *get_cache_path(const char *name)
{
  return g_build_filename(g_get_user_cache_dir(), "pixweld", "programs", name, NULL);
}

static char *find_only_entry(void)
{
  g_autofree char *folder = get_cache_path(NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  char *path = get_cache_path(g_dir_read_name(dir));
  g_assert_null(g_dir_read_name(dir));
  return path;
}

static void test_choice(void)
{
  const PxwDeviceInfo *fastest = pxw_device_get_info(get_device());
  g_autofree char *index = g_strdup_printf("%u", fastest->index);
  g_autofree char *name = g_ascii_strup(fastest->name + 1, -1);
  g_assert_true(pxw_device_find(index, NULL) == fastest);
  g_assert_true(pxw_device_find(name, NULL) == fastest);
  g_assert_true(pxw_device_find(pxw_device_kind_name(fastest->kind), NULL) == fastest);

  const char *wrong[] = {"99", "", "no such device"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pxw_device_find(wrong[i], &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_DEVICE);
    g_assert_nonnull(strstr(error->message, fastest->name));
  }
}

static void test_cache(void)
{
  g_assert_cmpuint(count_builds_on(get_device(), CACHED), ==, 1);
  g_assert_cmpuint(count_builds_afresh(CACHED), ==, 0);

  g_autofree char *source = make_source(CACHED);
  g_autofree char *path = find_only_entry();
  g_autofree char *entry = NULL;
  gsize size = 0;
  g_assert_true(g_file_get_contents(path, &entry, &size, NULL));
  entry[size / 2] ^= 1;
  const gsize damaged_sizes[] = {5, size};
  for (gsize i = 0; i < G_N_ELEMENTS(damaged_sizes); i++) {
    g_assert_true(g_file_set_contents(path, entry, (gssize)damaged_sizes[i], NULL));
    g_assert_null(pxw_disk_cache_load(pxw_device_get_info(get_device()), source));
  }
  g_assert_cmpuint(count_builds_afresh(CACHED), ==, 1);
  g_assert_cmpuint(count_builds_afresh(CACHED), ==, 0);
}

/* A file in the folder's place stops root too, which a mode would not. */
static void test_unwritable_cache(void)
{
  g_autofree char *blocker = g_build_filename(g_get_user_cache_dir(), "pixweld", NULL);
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  g_assert_true(g_file_set_contents(blocker, "", 0, NULL));
  g_assert_cmpuint(count_builds_on(get_device(), UNSTORED), ==, 1);
}

static void test_trim_keeps_the_recent(void)
{
  const PxwDeviceInfo *info = pxw_device_find(NULL, NULL);
  g_autoptr(GBytes) binary = g_bytes_new_take(g_malloc0(1000), 1000);
  pxw_disk_cache_store(info, "old", binary);
  g_autofree char *old = find_only_entry();
  g_assert_cmpint(g_utime(old, &(struct utimbuf){1, 1}), ==, 0);
  pxw_disk_cache_store(info, "new", binary);

  pxw_disk_cache_trim(3000);
  g_assert_true(pxw_disk_cache_has(info, "old"));
  pxw_disk_cache_trim(1500);
  g_assert_false(pxw_disk_cache_has(info, "old"));
  g_assert_true(pxw_disk_cache_has(info, "new"));

  PxwDeviceInfo updated = *info;
  updated.driver_version = (char[]){"a later driver"};
  g_assert_false(pxw_disk_cache_has(&updated, "new"));
}

static void test_failed_build_has_the_log(void)
{
  PxwDevice *device = get_device();
  guint before = pxw_device_count_builds(device);
  for (int i = 0; i < 2; i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pxw_device_build(device, "kernel void k(void) { undeclared_name; }", &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_DEVICE);
    g_assert_nonnull(strstr(error->message, "undeclared_name"));
  }
  g_assert_cmpuint(pxw_device_count_builds(device), ==, before + 1);
  check_program(device, AFTER_FAILURE);
}

static GAsyncQueue *to_test;

static void report_builds(gpointer device)
{
  g_async_queue_push(to_test, GUINT_TO_POINTER(pxw_device_count_builds(device)));
}

static GPtrArray *list_recipes(int first, int last)
{
  GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
  for (int number = first; number <= last; number++)
    g_ptr_array_add(recipes, make_recipe(number));
  return recipes;
}

static void request(PxwBuilder *builder, PxwBuildPriority priority, int number)
{
  g_autoptr(GPtrArray) recipes = list_recipes(number, number);
  pxw_builder_request(builder, priority, recipes);
}

static gboolean is_ready(PxwDevice *device, int number)
{
  g_autofree char *source = make_source(number);
  return pxw_programs_is_ready(pxw_device_get_programs(device), source);
}

/* Has the worker start on a program whose cache entry is a pipe. It waits until that is closed. */
static FILE *hold_up(PxwBuilder *builder, int number)
{
  g_autofree char *source = make_source(number);
  g_autoptr(GBytes) anything = g_bytes_new_static("?", 1);
  pxw_disk_cache_store(pxw_device_get_info(get_device()), source, anything);
  g_autofree char *path = find_only_entry();
  g_assert_no_errno(g_remove(path));
  g_assert_no_errno(mkfifo(path, S_IRUSR | S_IWUSR));
  request(builder, PXW_BUILD_LIKELY, number);
  return g_fopen(path, "we");
}

static void test_builder_takes_the_newest_and_most_urgent(void)
{
  to_test = g_async_queue_new();
  PxwDevice *device = get_device();
  guint before = pxw_device_count_builds(device);
  PxwBuilder *builder = pxw_builder_new(device);
  pxw_builder_set_done_func(builder, report_builds, device);
  FILE *gate = hold_up(builder, FIRST);
  request(builder, PXW_BUILD_LIKELY, LATER);
  request(builder, PXW_BUILD_AWAITED, STALE);
  request(builder, PXW_BUILD_AWAITED, FRESH);
  g_assert_no_errno(fclose(gate));

  g_assert_cmpuint(GPOINTER_TO_UINT(g_async_queue_pop(to_test)), ==, before + 2);
  g_assert_true(is_ready(device, FRESH));
  pxw_builder_free(builder);
  g_assert_false(is_ready(device, STALE));
  /* Its build was cut short, which must not count as a failure. */
  check_program(device, LATER);
  g_async_queue_unref(to_test);
}

static void test_prebuilt_program_needs_no_build(void)
{
  g_autoptr(GPtrArray) recipes = list_recipes(PREBUILT, PREBUILT);
  pxw_programs_prebuild(pxw_device_get_programs(get_device()), recipes, NULL);
  g_assert_cmpuint(count_builds_afresh(PREBUILT), ==, 0);
}

static void test_many_programs_at_once(void)
{
  PxwDevice *device = get_device();
  guint before = pxw_device_count_builds(device);
  PxwPrograms *store = pxw_device_get_programs(device);
  g_autoptr(GPtrArray) recipes = list_recipes(FIRST_OF_MANY, LAST_OF_MANY);
  g_autoptr(GPtrArray) programs = pxw_programs_get_all(store, recipes, NULL);
  g_assert_cmpuint(programs->len, ==, recipes->len);
  for (int number = FIRST_OF_MANY; number <= LAST_OF_MANY; number++)
    check_program(device, number);
  g_assert_cmpuint(pxw_device_count_builds(device), ==, before + recipes->len);
}

/* Each of two parts ends only once the other has begun. */
static void meet(guint part, gpointer data)
{
  GAsyncQueue **queues = data;
  g_async_queue_push(queues[part], data);
  g_async_queue_pop(queues[1 - part]);
}

static void test_parts_run_side_by_side(void)
{
  if (g_get_num_processors() < 2) {
    g_test_skip("there is only one core");
    return;
  }
  g_autoptr(GAsyncQueue) first = g_async_queue_new(), second = g_async_queue_new();
  pxw_parallel_for(2, meet, (GAsyncQueue *[]){first, second});
  g_assert_cmpint(g_async_queue_length(first), ==, 0);
  g_assert_cmpint(g_async_queue_length(second), ==, 0);
}

static void test_copier_copies_everything(gconstpointer shape)
{
  const gsize size = 3000001;
  PxwDevice *device = device_fixture_get(shape);
  g_autoptr(PxwCopier) copier = pxw_copier_new(device, size, NULL);
  cl_mem from = pxw_copier_get_source(copier), to = pxw_copier_get_target(copier);
  cl_command_queue queue = pxw_device_create_queue(device, NULL);
  g_autofree char *source = g_malloc(size), *target = g_malloc(size);
  for (guint way = 0; way < PXW_COPIER_WAYS; way++) {
    double milliseconds = 0;
    memset(target, 0, size);
    clEnqueueWriteBuffer(queue, to, CL_TRUE, 0, size, target, 0, NULL, NULL);
    g_assert_true(pxw_copier_run(copier, way, &milliseconds, NULL));
    clEnqueueReadBuffer(queue, from, CL_TRUE, 0, size, source, 0, NULL, NULL);
    g_assert_cmpint(memcmp(source, target, size), !=, 0);
    clEnqueueReadBuffer(queue, to, CL_TRUE, 0, size, target, 0, NULL, NULL);
    g_assert_cmpint(memcmp(source, target, size), ==, 0);
  }
  clReleaseCommandQueue(queue);
}

int main(int argc, char **argv)
{
  device_fixture_init(&argc, &argv);

  g_test_add_func("/runtime/choice", test_choice);
  g_test_add_func("/runtime/cache", test_cache);
  g_test_add_func("/runtime/unwritable-cache", test_unwritable_cache);
  g_test_add_func("/runtime/trim-keeps-the-recent", test_trim_keeps_the_recent);
  g_test_add_func("/runtime/failed-build-has-the-log", test_failed_build_has_the_log);
  g_test_add_func("/runtime/builder-takes-the-newest-and-most-urgent",
                  test_builder_takes_the_newest_and_most_urgent);
  g_test_add_func("/runtime/prebuilt-program-needs-no-build", test_prebuilt_program_needs_no_build);
  g_test_add_func("/runtime/many-programs-at-once", test_many_programs_at_once);
  g_test_add_func("/runtime/parts-run-side-by-side", test_parts_run_side_by_side);
  g_test_add_data_func("/runtime/copier/cpu", "cpu", test_copier_copies_everything);
  g_test_add_data_func("/runtime/copier/gpu", "gpu", test_copier_copies_everything);
  return device_fixture_run();
}
