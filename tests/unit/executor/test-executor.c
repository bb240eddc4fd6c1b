/* Runs a small plan, written out here, that paints row[x] = table[x] = x * gain + 1 for a width
 * that follows the frame number and a gain that follows the time. */
#include "executor/executor.h"
#include "runtime/device.h"

#define MAX_WIDTH 512

static const char *const sources[] = {
    "kernel void fill(global float *table, global const float *gain, global float *empty)\n"
    "{ table[get_global_id(0)] = get_global_id(0) * gain[0]; }\n"
    "kernel void add(global float *scratch, global const float *table)\n"
    "{ scratch[get_global_id(0)] = table[get_global_id(0)] + 1; }\n"
    "kernel void paint(global float *row, int stride, global const float *scratch, int width)\n"
    "{ for (int x = 0; x < width; x++) row[x] = scratch[x]; row[width] = stride; }\n",
};

enum {
  ZERO,
  ONE,
  GAIN,
  WIDTH
};
static const PxwFormula formulas[] = {
    [ZERO] = {PXW_FORMULA_CONSTANT, .value = 0},
    [ONE] = {PXW_FORMULA_CONSTANT, .value = 1},
    [GAIN] = {PXW_FORMULA_TIME},
    [WIDTH] = {PXW_FORMULA_FRAME},
};

enum {
  VALUES,
  TABLE,
  SCRATCH,
  EMPTY
};
static const PxwPlanBuffer buffers[] = {
    [VALUES] = {ONE, (const int[]){GAIN}, 1, .lasting = true},
    [TABLE] = {WIDTH, .lasting = true},
    [SCRATCH] = {WIDTH},
    [EMPTY] = {ZERO},
};

static const PxwPlanArgument fill_arguments[] = {
    {PXW_ARGUMENT_BUFFER, TABLE}, {PXW_ARGUMENT_BUFFER, VALUES}, {PXW_ARGUMENT_BUFFER, EMPTY}};
static const PxwPlanArgument add_arguments[] = {{PXW_ARGUMENT_BUFFER, SCRATCH},
                                                {PXW_ARGUMENT_BUFFER, TABLE}};
static const PxwPlanArgument paint_arguments[] = {{PXW_ARGUMENT_PLANE},
                                                  {PXW_ARGUMENT_STRIDE},
                                                  {PXW_ARGUMENT_BUFFER, SCRATCH},
                                                  {PXW_ARGUMENT_INT, WIDTH}};

enum {
  FILL,
  ADD,
  PAINT,
  N_LAUNCHES
};
static const PxwPlanLaunch launches[] = {
    [FILL] = {0, "fill", fill_arguments, 3, {WIDTH, ONE}, {1, 1}, .on_change = true},
    [ADD] = {0, "add", add_arguments, 2, {WIDTH, ONE}, {1, 1}},
    [PAINT] = {0, "paint", paint_arguments, 4, {ONE, ONE}, {1, 1}},
};

static const PxwPlan plan = {
    .formulas = formulas,
    .n_formulas = G_N_ELEMENTS(formulas),
    .programs = sources,
    .n_programs = 1,
    .frames = &(const PxwPlanFrame){"out", .width = WIDTH, .height = ONE},
    .n_outputs = 1,
    .buffers = buffers,
    .n_buffers = G_N_ELEMENTS(buffers),
    .launches = launches,
    .n_launches = N_LAUNCHES,
};

static PxwDevice *device;

typedef struct {
  cl_command_queue queue;
  cl_program program;
  PxwPool *pool;
  PxwExecutor *executor;
  PxwFault fault;
} Fixture;

static void renew_executor(Fixture *f)
{
  pxw_executor_free(f->executor);
  f->executor = pxw_executor_new(&plan, &f->program, f->queue, f->pool, &f->fault);
  g_assert_nonnull(f->executor);
}

static void set_up(Fixture *f, gconstpointer unused)
{
  g_autoptr(GError) error = NULL;
  f->queue = pxw_device_create_queue(device, NULL);
  f->program = pxw_device_build(device, sources[0], &error);
  g_assert_no_error(error);
  f->pool = pxw_pool_new(f->queue, PXW_MEMORY_DEVICE, &f->fault);
  renew_executor(f);
}

static void tear_down(Fixture *f, gconstpointer unused)
{
  pxw_executor_free(f->executor);
  pxw_pool_free(f->pool);
  clReleaseProgram(f->program);
  clReleaseCommandQueue(f->queue);
}

static cl_mem start_row(Fixture *f, int gain, int width, cl_event *events)
{
  size_t size = (MAX_WIDTH + 1) * sizeof(float);
  cl_mem row = clCreateBuffer(pxw_device_get_context(device), CL_MEM_READ_WRITE, size, NULL, NULL);
  pxw_executor_set_time(f->executor, gain, width);
  g_assert_true(pxw_executor_run(f->executor, &(PxwDeviceFrame){{row}, {size}}, events, &f->fault));
  return row;
}

static void check_row(Fixture *f, cl_mem row, int gain, int width)
{
  float values[MAX_WIDTH + 1];
  g_assert_cmpint(
      clEnqueueReadBuffer(f->queue, row, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL), ==,
      CL_SUCCESS);
  for (int x = 0; x < width; x++)
    g_assert_cmpfloat(values[x], ==, x * gain + 1);
  g_assert_cmpfloat(values[width], ==, sizeof values);
  clReleaseMemObject(row);
}

/* Returns a bit for each launch that ran. */
static guint run_and_check(Fixture *f, int gain, int width)
{
  cl_event events[N_LAUNCHES];
  check_row(f, start_row(f, gain, width, events), gain, width);
  guint ran = 0;
  for (int i = 0; i < N_LAUNCHES; i++)
    if (events[i]) {
      ran |= 1U << i;
      clReleaseEvent(events[i]);
    }
  return ran;
}

static void test_launches_only_what_is_needed(Fixture *f, gconstpointer unused)
{
  const guint always = 1U << ADD | 1U << PAINT, all = always | 1U << FILL;
  g_assert_cmpuint(run_and_check(f, 2, 10), ==, all);
  g_assert_cmpuint(run_and_check(f, 2, 10), ==, always);
  g_assert_cmpuint(run_and_check(f, 3, 10), ==, all);
  g_assert_cmpuint(run_and_check(f, 3, MAX_WIDTH), ==, all);
  g_assert_cmpuint(run_and_check(f, 4, 0), ==, 1U << PAINT);
  g_assert_cmpuint(run_and_check(f, 4, MAX_WIDTH), ==, all);

  int width = 0, height = 0;
  pxw_executor_get_size(f->executor, 0, &width, &height);
  g_assert_cmpint(width, ==, MAX_WIDTH);
  g_assert_cmpint(height, ==, 1);
}

/* The queue is held shut, so that a run that waited for it would never return. */
static void test_frames_in_flight_keep_their_values(Fixture *f, gconstpointer unused)
{
  cl_event gate = clCreateUserEvent(pxw_device_get_context(device), NULL);
  clEnqueueBarrierWithWaitList(f->queue, 1, &gate, NULL);
  cl_mem rows[6];
  for (int i = 0; i < (int)G_N_ELEMENTS(rows); i++) {
    if (i % 2 == 0)
      renew_executor(f);
    rows[i] = start_row(f, i, 100, NULL);
  }
  clSetUserEventStatus(gate, CL_COMPLETE);
  clReleaseEvent(gate);
  for (int i = 0; i < (int)G_N_ELEMENTS(rows); i++)
    check_row(f, rows[i], i, 100);
}

static void test_plans_share_memory(Fixture *f, gconstpointer unused)
{
  run_and_check(f, 1, MAX_WIDTH);
  size_t held = pxw_pool_count_bytes(f->pool);
  for (int i = 0; i < 10; i++) {
    renew_executor(f);
    run_and_check(f, i, MAX_WIDTH);
  }
  g_assert_cmpuint(pxw_pool_count_bytes(f->pool), ==, held);

  renew_executor(f);
  for (int i = 0; i <= PXW_POOL_PATIENCE; i++)
    run_and_check(f, 1, 2);
  g_assert_cmpuint(pxw_pool_count_bytes(f->pool), <, MAX_WIDTH * sizeof(float));
}

static void test_swinging_length_settles(Fixture *f, gconstpointer unused)
{
  run_and_check(f, 1, MAX_WIDTH);
  size_t held = pxw_pool_count_bytes(f->pool);
  for (int i = 0; i < 12; i++) {
    run_and_check(f, 1, MAX_WIDTH >> (i % 6));
    g_assert_cmpuint(pxw_pool_count_bytes(f->pool), ==, held);
  }
}

static void test_too_large_is_refused(Fixture *f, gconstpointer unused)
{
  run_and_check(f, 2, 10);
  pxw_executor_set_time(f->executor, 5, 1e12);
  g_assert_false(pxw_executor_run(f->executor, &(PxwDeviceFrame){0}, NULL, &f->fault));
  g_assert_nonnull(strstr(f->fault.message, "needs 4000000 MB"));
  run_and_check(f, 5, 10);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_autoptr(GError) error = NULL;
  device = pxw_device_open_choice(NULL, &error);
  g_assert_no_error(error);

  g_test_add("/executor/launches-only-what-is-needed", Fixture, NULL, set_up,
             test_launches_only_what_is_needed, tear_down);
  g_test_add("/executor/frames-in-flight-keep-their-values", Fixture, NULL, set_up,
             test_frames_in_flight_keep_their_values, tear_down);
  g_test_add("/executor/plans-share-memory", Fixture, NULL, set_up, test_plans_share_memory,
             tear_down);
  g_test_add("/executor/swinging-length-settles", Fixture, NULL, set_up,
             test_swinging_length_settles, tear_down);
  g_test_add("/executor/too-large-is-refused", Fixture, NULL, set_up, test_too_large_is_refused,
             tear_down);
  int status = g_test_run();
  pxw_device_unref(device);
  return status;
}
