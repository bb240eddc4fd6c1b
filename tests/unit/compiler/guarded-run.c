#include "guarded-run.h"

#include "executor/executor.h"

#define GUARD_BYTE 0x5a
#define GUARD_ROWS 2

typedef struct {
  const PxwFrame *frame; /* what it must hold in the end */
  int index;
  gsize row_bytes, rows;
  gsize free_bytes; /* of a row: up to here a kernel may write */
  gsize stride;
  cl_mem mem;
} Plane;

static gsize count_bytes(const Plane *plane)
{
  return plane->stride * (plane->rows + GUARD_ROWS);
}

static const guint8 *get_row(const Plane *plane, gsize y)
{
  return (const guint8 *)plane->frame->planes[plane->index] +
         y * plane->frame->strides[plane->index];
}

static Plane make_plane(PxwDevice *device, const PxwFrame *frame, int index, gboolean input,
                        GRand *random)
{
  gsize unit = pxw_device_get_target(device).gpu_shape
                   ? PXW_GPU_ROW_ALIGNMENT
                   : pxw_format_row_bytes(&frame->format, index, 1);
  Plane plane = {frame, index, pxw_format_row_bytes(&frame->format, index, frame->width),
                 pxw_format_count_rows(&frame->format, index, frame->height)};
  gsize aligned = (plane.row_bytes + unit - 1) / unit * unit;
  plane.free_bytes = input ? plane.row_bytes : aligned;
  plane.stride = aligned + unit * g_rand_int_range(random, 1, 6);

  g_autofree guint8 *bytes = g_malloc(count_bytes(&plane));
  memset(bytes, GUARD_BYTE, count_bytes(&plane));
  for (gsize y = 0; input && y < plane.rows; y++)
    memcpy(bytes + y * plane.stride, get_row(&plane, y), plane.row_bytes);
  plane.mem = clCreateBuffer(pxw_device_get_context(device), CL_MEM_COPY_HOST_PTR,
                             count_bytes(&plane), bytes, NULL);
  g_assert_nonnull(plane.mem);
  return plane;
}

static char *check_plane(cl_command_queue queue, const Plane *plane, const char *name)
{
  g_autofree guint8 *bytes = g_malloc(count_bytes(plane));
  g_assert_cmpint(
      clEnqueueReadBuffer(queue, plane->mem, CL_TRUE, 0, count_bytes(plane), bytes, 0, NULL, NULL),
      ==, CL_SUCCESS);
  for (gsize y = 0; y < plane->rows + GUARD_ROWS; y++) {
    const guint8 *row = bytes + y * plane->stride;
    for (gsize i = 0; y < plane->rows && i < plane->row_bytes; i++)
      if (row[i] != get_row(plane, y)[i])
        return g_strdup_printf(
            "With other strides, byte %zu of row %zu of plane %d of '%s' is %d, not %d.", i, y,
            plane->index, name, row[i], get_row(plane, y)[i]);
    for (gsize i = y < plane->rows ? plane->free_bytes : 0; i < plane->stride; i++)
      if (row[i] != GUARD_BYTE)
        return g_strdup_printf("Guard byte %zu of row %zu of plane %d of '%s' was overwritten.", i,
                               y, plane->index, name);
  }
  return NULL;
}

static void run_plan(PxwDevice *device, cl_command_queue queue, const PxwResult *result,
                     const PxwDeviceFrame *frames)
{
  const PxwPlan *plan = pxw_compiled_get_plan(result->compiled);
  g_autofree cl_program *programs = g_new(cl_program, plan->n_programs);
  for (int i = 0; i < plan->n_programs; i++) {
    programs[i] = pxw_device_build(device, plan->programs[i], NULL);
    g_assert_nonnull(programs[i]);
  }
  PxwFault fault;
  PxwPool *pool = pxw_pool_new(queue, PXW_MEMORY_DEVICE, &fault);
  PxwExecutor *executor = pxw_executor_new(plan, programs, queue, pool, &fault);
  g_assert_nonnull(executor);
  pxw_executor_set_time(executor, result->time, (double)result->frame);
  g_assert_true(pxw_executor_run(executor, frames, NULL, &fault));
  g_assert_cmpint(clFinish(queue), ==, CL_SUCCESS);

  pxw_executor_free(executor);
  pxw_pool_free(pool);
  for (int i = 0; i < plan->n_programs; i++)
    clReleaseProgram(programs[i]);
}

char *check_guarded_run(PxwDevice *device, const PxwRequest *request, const PxwResult *result,
                        GRand *random)
{
  guint n_frames = request->n_inputs + request->n_outputs;
  g_autofree PxwDeviceFrame *frames = g_new0(PxwDeviceFrame, n_frames);
  g_autofree Plane *planes = g_new0(Plane, (gsize)n_frames * PXW_MAX_PLANES);
  for (guint i = 0; i < n_frames; i++) {
    gboolean input = i < request->n_inputs;
    const PxwFrame *frame = pxw_picture_get_frame(input ? request->inputs[i].picture
                                                        : result->outputs[i - request->n_inputs]);
    for (int k = 0; k < pxw_format_count_planes(&frame->format); k++) {
      Plane *plane = &planes[i * PXW_MAX_PLANES + k];
      *plane = make_plane(device, frame, k, input, random);
      frames[i].planes[k] = plane->mem;
      frames[i].strides[k] = plane->stride;
    }
  }

  cl_command_queue queue = pxw_device_create_queue(device, NULL);
  run_plan(device, queue, result, frames);
  const PxwPlan *plan = pxw_compiled_get_plan(result->compiled);
  char *fault = NULL;
  for (guint i = 0; i < n_frames * PXW_MAX_PLANES; i++) {
    if (planes[i].mem && !fault)
      fault = check_plane(queue, &planes[i], plan->frames[i / PXW_MAX_PLANES].name);
    g_clear_pointer(&planes[i].mem, clReleaseMemObject);
  }
  clReleaseCommandQueue(queue);
  return fault;
}
