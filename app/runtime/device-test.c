#include "runtime/device-test.h"

#include "runtime/programs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GROUP_SIZE 64
#define GROUP_SIZE_TEXT G_STRINGIFY(GROUP_SIZE)
#define N_GROUPS 2
#define MAX_ITEMS (GROUP_SIZE * N_GROUPS)
#define PATTERN 0x04030201U
/* Mesa's llvmpipe silently ends a work-item's loops after 65535 rounds. */
#define LONG_LOOP 70000

typedef enum {
  ARITHMETIC,
  ROUNDING,
  NOT_A_NUMBER,
  POWERS,
  LONG_INTEGERS,
  BYTES,
  BARRIERS,
  LOCAL_ATOMICS,
  N_CHECKS,
} Check;

/* Each work-item gives a number for each check, in the order above. `total` counts the
 * work-items, and then the rounds of a long loop. */
static const char source[] =
    "kernel void self_test(global float *results, global uint *total, float nan, uint pattern,\n"
    "                      uint rounds)\n"
    "{\n"
    "  local uint shared[" GROUP_SIZE_TEXT "] __attribute__((aligned(16)));\n"
    "  local uint count;\n"
    "  const uint item = get_global_id(0), id = get_local_id(0), size = get_local_size(0);\n"
    "  const float x = (float)(item + 1);\n"
    "  shared[id] = pattern + item;\n"
    "  if (id == 0)\n"
    "    count = 0;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  atomic_add(&count, id + 1);\n"
    "  atomic_inc(total);\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  const uchar4 bytes = as_uchar4(pattern + item);\n"
    "  global float4 *out = (global float4 *)results + 2 * item;\n"
    "  out[0] = (float4)(sqrt(x) * 3.0f + 1.0f / x,\n"
    "                    rint(x * 0.5f) + floor(x * -0.25f) + (float)(int)(x * 0.75f),\n"
    "                    fmin(fmax(nan, x), nan) + (float)isnan(nan),\n"
    "                    native_exp2(2.4f * native_log2(x / 128.0f)));\n"
    "  out[1] = (float4)((float)(uint)((ulong)pattern * (item + 1) * 4096 >> 32),\n"
    "                    (float)(bytes.x + 256 * bytes.w),\n"
    "                    (float)(shared[size - 1 - id] - pattern), (float)count);\n"
    "  float done = 0.0f;\n"
    "  for (uint i = 0; i < (item == 0 ? rounds : 0); i++)\n"
    "    done += 1.0f;\n"
    "  atomic_add(total + 1, (uint)done);\n"
    "}\n";

/* The bounds are wide: they tell a broken driver from a sound one, and no more. */
static const struct {
  const char *name;
  double bound; /* relative, for values beyond 1 */
} checks[N_CHECKS] = {
    [ARITHMETIC] = {N_("arithmetic"), 1e-5},
    [ROUNDING] = {N_("rounding")},
    [NOT_A_NUMBER] = {N_("values that are not numbers")},
    [POWERS] = {N_("powers"), 1e-3},
    [LONG_INTEGERS] = {N_("64-bit integers")},
    [BYTES] = {N_("the order of bytes")},
    [BARRIERS] = {N_("local memory and barriers")},
    [LOCAL_ATOMICS] = {N_("atomic counters")},
};

typedef struct {
  size_t group_size;
  float values[MAX_ITEMS][N_CHECKS];
  struct {
    cl_uint items, rounds;
  } total;
} Results;

static double expect(Check check, guint item, guint group_size)
{
  double x = item + 1;
  guint id = item % group_size;
  switch (check) {
  case ARITHMETIC:
    return sqrt(x) * 3 + 1 / x;
  case ROUNDING:
    return rint(x / 2) + floor(x / -4) + trunc(x * 0.75);
  case NOT_A_NUMBER:
    return x + 1;
  case POWERS:
    return pow(x / 128, 2.4);
  case LONG_INTEGERS:
    return floor(PATTERN * x / (1 << 20));
  case BYTES:
    return (PATTERN & 0xff) + item + 256 * (PATTERN >> 24);
  case BARRIERS:
    return (item - id) + (group_size - 1 - id);
  default:
    return group_size * (group_size + 1) / 2.0;
  }
}

static const char *find_wrong(const Results *results)
{
  guint n_items = N_GROUPS * results->group_size;
  for (Check check = 0; check < N_CHECKS; check++)
    for (guint item = 0; item < n_items; item++) {
      double expected = expect(check, item, results->group_size);
      if (!(fabs(results->values[item][check] - expected) <=
            checks[check].bound * fmax(fabs(expected), 1)))
        return checks[check].name;
    }
  if (results->total.items != n_items)
    return checks[LOCAL_ATOMICS].name;
  return results->total.rounds == LONG_LOOP ? NULL : N_("long loops");
}

static gboolean launch(cl_command_queue queue, cl_kernel kernel, cl_mem values, cl_mem total,
                       Results *results, GError **error)
{
  const cl_float not_a_number = NAN;
  const cl_uint pattern = PATTERN, rounds = LONG_LOOP;
  const size_t n_items = N_GROUPS * results->group_size;
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &values);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &total);
  clSetKernelArg(kernel, 2, sizeof not_a_number, &not_a_number);
  clSetKernelArg(kernel, 3, sizeof pattern, &pattern);
  clSetKernelArg(kernel, 4, sizeof rounds, &rounds);
  cl_int status =
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n_items, &results->group_size, 0, NULL, NULL);
  if (!pxw_cl_check(status, "clEnqueueNDRangeKernel", error))
    return FALSE;
  status = clEnqueueReadBuffer(queue, values, CL_TRUE, 0, sizeof results->values, results->values,
                               0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clEnqueueReadBuffer(queue, total, CL_TRUE, 0, sizeof results->total, &results->total,
                                 0, NULL, NULL);
  return pxw_cl_check(status, "clEnqueueReadBuffer", error);
}

static cl_mem copy_to_device(PxwDevice *device, void *data, gsize size, GError **error)
{
  cl_int status = CL_SUCCESS;
  cl_mem buffer =
      clCreateBuffer(pxw_device_get_context(device), CL_MEM_COPY_HOST_PTR, size, data, &status);
  return pxw_cl_check(status, "clCreateBuffer", error) ? buffer : NULL;
}

static gboolean run(PxwDevice *device, cl_kernel kernel, Results *results, GError **error)
{
  results->group_size = MIN(GROUP_SIZE, pxw_device_get_group_limit(device, kernel));
  cl_mem values = copy_to_device(device, results->values, sizeof results->values, error);
  cl_mem total =
      values ? copy_to_device(device, &results->total, sizeof results->total, error) : NULL;
  cl_command_queue queue = total ? pxw_device_create_queue(device, error) : NULL;
  gboolean done = queue && launch(queue, kernel, values, total, results, error);
  g_clear_pointer(&queue, clReleaseCommandQueue);
  g_clear_pointer(&total, clReleaseMemObject);
  g_clear_pointer(&values, clReleaseMemObject);
  return done;
}

gboolean pxw_device_test(PxwDevice *device, const char **wrong, GError **error)
{
  g_autoptr(PxwRecipe) recipe = pxw_recipe_new(source, NULL, 0);
  cl_program program = pxw_programs_build_once(pxw_device_get_programs(device), recipe, error);
  if (!program)
    return FALSE;
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, "self_test", &status);
  Results results = {0};
  gboolean done =
      pxw_cl_check(status, "clCreateKernel", error) && run(device, kernel, &results, error);
  g_clear_pointer(&kernel, clReleaseKernel);
  clReleaseProgram(program);
  *wrong = done ? find_wrong(&results) : NULL;
  return done;
}
