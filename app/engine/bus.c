#include "engine/bus.h"

#include "engine/copy.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

#define N_MEMORY_KINDS (PXW_MEMORY_PINNED + 1)
/* At a thousand frames a second, spare memory would be freed between two surges of a queue. */
#define LEAST_TICK (G_TIME_SPAN_SECOND / 60)

struct PxwBus {
  PxwDevice *device;
  gboolean in_place;
  cl_command_queue upload_queue, kernel_queue, download_queue;
  GMutex lock; /* for the pools */
  PxwPool *pools[N_MEMORY_KINDS];
  gint64 last_tick;
};

struct PxwCargo {
  PxwBus *bus;
  PxwPicture *input; /* NULL for an output */
  PxwFrame frame;    /* an output's planes are set by its download */
  int n_planes;
  PxwDeviceFrame planes;
  PxwBlock *blocks[N_MEMORY_KINDS][PXW_MAX_PLANES];
  cl_event events[PXW_MAX_PLANES]; /* of unfinished copies */
  double staging_milliseconds;
};

static void clear_bus(gpointer data)
{
  PxwBus *bus = data;
  clFinish(bus->kernel_queue);
  for (int kind = 0; kind < N_MEMORY_KINDS; kind++)
    pxw_pool_free(bus->pools[kind]);
  g_clear_pointer(&bus->upload_queue, clReleaseCommandQueue);
  g_clear_pointer(&bus->download_queue, clReleaseCommandQueue);
  clReleaseCommandQueue(bus->kernel_queue);
  g_mutex_clear(&bus->lock);
  pxw_device_unref(bus->device);
}

void pxw_bus_unref(PxwBus *bus)
{
  g_atomic_rc_box_release_full(bus, clear_bus);
}

static gboolean open_bus(PxwBus *bus, GError **error)
{
  bus->upload_queue = pxw_device_create_queue(bus->device, error);
  if (bus->upload_queue)
    bus->download_queue = pxw_device_create_queue(bus->device, error);
  if (!bus->download_queue)
    return FALSE;

  PxwFault fault;
  for (int kind = 0; kind < N_MEMORY_KINDS; kind++) {
    bus->pools[kind] = pxw_pool_new(bus->upload_queue, kind, &fault);
    if (!bus->pools[kind])
      return pxw_propagate_fault(&fault, error);
  }
  return TRUE;
}

PxwBus *pxw_bus_new(PxwDevice *device, cl_command_queue kernel_queue, GError **error)
{
  PxwBus *bus = g_atomic_rc_box_new0(PxwBus);
  bus->device = pxw_device_ref(device);
  bus->in_place = pxw_device_get_info(device)->kind == PXW_DEVICE_CPU &&
                  !pxw_device_get_target(device).gpu_shape;
  bus->kernel_queue = kernel_queue;
  clRetainCommandQueue(kernel_queue);
  g_mutex_init(&bus->lock);
  if (open_bus(bus, error))
    return bus;
  pxw_bus_unref(bus);
  return NULL;
}

void pxw_bus_tick(PxwBus *bus)
{
  gint64 now = g_get_monotonic_time();
  if (now - bus->last_tick < LEAST_TICK)
    return;
  bus->last_tick = now;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&bus->lock);
  for (int kind = 0; kind < N_MEMORY_KINDS; kind++)
    pxw_pool_tick(bus->pools[kind]);
}

static size_t count_rows(const PxwCargo *cargo, int plane)
{
  return pxw_format_count_rows(&cargo->frame.format, plane, cargo->frame.height);
}

static size_t count_row_bytes(const PxwCargo *cargo, int plane)
{
  return pxw_format_row_bytes(&cargo->frame.format, plane, cargo->frame.width);
}

static size_t count_device_bytes(const PxwCargo *cargo, int plane)
{
  return cargo->planes.strides[plane] * count_rows(cargo, plane);
}

static PxwBlock *take_block(PxwCargo *cargo, PxwMemoryKind kind, int plane, GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cargo->bus->lock);
  PxwFault fault;
  PxwBlock *block =
      pxw_pool_take(cargo->bus->pools[kind], count_device_bytes(cargo, plane), &fault);
  if (!block)
    pxw_propagate_fault(&fault, error);
  cargo->blocks[kind][plane] = block;
  return block;
}

static void give_blocks(PxwCargo *cargo, PxwMemoryKind kind)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cargo->bus->lock);
  for (int plane = 0; plane < cargo->n_planes; plane++)
    pxw_pool_give(cargo->bus->pools[kind], g_steal_pointer(&cargo->blocks[kind][plane]));
}

/* Kernels get a stride as an int. */
static gboolean set_stride(PxwCargo *cargo, int plane, size_t stride, GError **error)
{
  cargo->planes.strides[plane] = stride;
  if (stride <= G_MAXINT)
    return TRUE;
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
              _("A picture of %d pixels across is too wide. Use a smaller one."),
              cargo->frame.width);
  return FALSE;
}

static gboolean allocate_plane(PxwCargo *cargo, int plane, GError **error)
{
  if (!set_stride(cargo, plane, pxw_plan_align_row(count_row_bytes(cargo, plane)), error))
    return FALSE;
  PxwBlock *block = take_block(cargo, PXW_MEMORY_DEVICE, plane, error);
  if (block)
    cargo->planes.planes[plane] = block->mem;
  return block != NULL;
}

static gboolean wrap_plane(PxwCargo *input, int plane, GError **error)
{
  size_t stride = input->frame.strides[plane];
  if (!set_stride(input, plane, stride, error))
    return FALSE;
  /* The last row need not be padded. */
  size_t size = stride * (count_rows(input, plane) - 1) + count_row_bytes(input, plane);
  cl_int status = CL_SUCCESS;
  input->planes.planes[plane] = clCreateBuffer(pxw_device_get_context(input->bus->device),
                                               CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, size,
                                               input->frame.planes[plane], &status);
  return pxw_cl_check(status, "clCreateBuffer", error);
}

/* Pinned memory for the cargo's picture, with the strides of its planes. */
static gboolean take_pinned_frame(PxwCargo *cargo, PxwFrame *frame, GError **error)
{
  *frame = cargo->frame;
  for (int plane = 0; plane < cargo->n_planes; plane++) {
    PxwBlock *pinned = take_block(cargo, PXW_MEMORY_PINNED, plane, error);
    if (!pinned)
      return FALSE;
    frame->planes[plane] = pinned->host;
    frame->strides[plane] = cargo->planes.strides[plane];
  }
  return TRUE;
}

static cl_int write_plane(PxwCargo *cargo, int plane, const void *pixels, size_t stride)
{
  cl_command_queue queue = cargo->bus->upload_queue;
  cl_mem mem = cargo->planes.planes[plane];
  if (stride == cargo->planes.strides[plane])
    return clEnqueueWriteBuffer(queue, mem, CL_FALSE, 0, count_device_bytes(cargo, plane), pixels,
                                0, NULL, &cargo->events[plane]);

  const size_t origin[] = {0, 0, 0};
  const size_t region[] = {count_row_bytes(cargo, plane), count_rows(cargo, plane), 1};
  return clEnqueueWriteBufferRect(queue, mem, CL_FALSE, origin, origin, region,
                                  cargo->planes.strides[plane], 0, stride, 0, pixels, 0, NULL,
                                  &cargo->events[plane]);
}

static gboolean write_planes(PxwCargo *cargo, const PxwFrame *from, GError **error)
{
  cl_int status = CL_SUCCESS;
  for (int plane = 0; status == CL_SUCCESS && plane < cargo->n_planes; plane++)
    status = write_plane(cargo, plane, from->planes[plane], from->strides[plane]);
  clFlush(cargo->bus->upload_queue);
  return pxw_cl_check(status, "clEnqueueWriteBuffer", error);
}

static gboolean upload(PxwCargo *input, GError **error)
{
  PxwFrame pinned = input->frame;
  if (!pxw_picture_is_pinned(input->input)) {
    if (!take_pinned_frame(input, &pinned, error))
      return FALSE;
    input->staging_milliseconds = pxw_copy_frame(&pinned, &input->frame);
  }
  if (!write_planes(input, &pinned, error))
    return FALSE;
  cl_int status = clEnqueueBarrierWithWaitList(input->bus->kernel_queue, (cl_uint)input->n_planes,
                                               input->events, NULL);
  return pxw_cl_check(status, "clEnqueueBarrierWithWaitList", error);
}

static PxwCargo *new_cargo(PxwBus *bus, const PxwFrame *frame)
{
  PxwCargo *cargo = g_atomic_rc_box_new0(PxwCargo);
  cargo->bus = g_atomic_rc_box_acquire(bus);
  cargo->frame = *frame;
  cargo->n_planes = pxw_format_count_planes(&frame->format);
  return cargo;
}

PxwCargo *pxw_cargo_new_input(PxwBus *bus, PxwPicture *picture, GError **error)
{
  g_autoptr(PxwCargo) input = new_cargo(bus, pxw_picture_get_frame(picture));
  input->input = pxw_picture_ref(picture);
  for (int plane = 0; plane < input->n_planes; plane++) {
    if (!input->frame.planes[plane] ||
        input->frame.strides[plane] < count_row_bytes(input, plane)) {
      g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                  _("Plane %d of an input is missing, or its stride is shorter than a row."),
                  plane);
      return NULL;
    }
    if (!(bus->in_place ? wrap_plane : allocate_plane)(input, plane, error))
      return NULL;
  }
  return bus->in_place || upload(input, error) ? g_steal_pointer(&input) : NULL;
}

PxwPicture *pxw_bus_new_pinned_picture(PxwBus *bus, const PxwFrame *shape)
{
  if (bus->in_place)
    return NULL;
  g_autoptr(PxwCargo) holder = new_cargo(bus, shape);
  for (int plane = 0; plane < holder->n_planes; plane++)
    holder->planes.strides[plane] = count_row_bytes(holder, plane);
  PxwFrame frame;
  if (!take_pinned_frame(holder, &frame, NULL))
    return NULL;
  return pxw_picture_wrap_pinned(&frame, (GDestroyNotify)pxw_cargo_unref, g_steal_pointer(&holder));
}

PxwPicture *pxw_bus_send(PxwBus *bus, const PxwFrame *frame, GError **error)
{
  g_autoptr(PxwCargo) cargo =
      pxw_cargo_new_output(bus, &frame->format, frame->width, frame->height, error);
  double milliseconds = 0;
  /* The memory may still be waiting to be unmapped. */
  clFinish(bus->kernel_queue);
  if (cargo && write_planes(cargo, frame, error) && pxw_cargo_finish(cargo, &milliseconds, error))
    return pxw_cargo_to_picture(cargo);
  return NULL;
}

PxwCargo *pxw_cargo_new_output(PxwBus *bus, const PxwFormat *format, int width, int height,
                               GError **error)
{
  PxwFrame frame = {.format = *format, .width = width, .height = height};
  g_autoptr(PxwCargo) output = new_cargo(bus, &frame);
  for (int plane = 0; plane < output->n_planes; plane++) {
    if (!allocate_plane(output, plane, error))
      return NULL;
    output->frame.strides[plane] = output->planes.strides[plane];
  }
  return g_steal_pointer(&output);
}

PxwCargo *pxw_cargo_ref(PxwCargo *cargo)
{
  return g_atomic_rc_box_acquire(cargo);
}

static void release_in_place(PxwCargo *cargo, int plane)
{
  cl_mem mem = cargo->planes.planes[plane];
  if (cargo->input && mem)
    clReleaseMemObject(mem);
  /* On the kernel queue, so that it comes before the next kernel that is given this memory. */
  if (!cargo->input && cargo->frame.planes[plane])
    clEnqueueUnmapMemObject(cargo->bus->kernel_queue, mem, cargo->frame.planes[plane], 0, NULL,
                            NULL);
}

static void clear_cargo(gpointer data)
{
  PxwCargo *cargo = data;
  double milliseconds = 0;
  pxw_cargo_finish(cargo, &milliseconds, NULL);
  for (int plane = 0; cargo->bus->in_place && plane < cargo->n_planes; plane++)
    release_in_place(cargo, plane);
  for (int kind = 0; kind < N_MEMORY_KINDS; kind++)
    give_blocks(cargo, kind);
  g_clear_pointer(&cargo->input, pxw_picture_unref);
  pxw_bus_unref(cargo->bus);
}

void pxw_cargo_unref(PxwCargo *cargo)
{
  g_atomic_rc_box_release_full(cargo, clear_cargo);
}

const PxwDeviceFrame *pxw_cargo_get_planes(const PxwCargo *cargo)
{
  return &cargo->planes;
}

gboolean pxw_cargo_has_input(const PxwCargo *cargo, const PxwPicture *picture)
{
  return cargo->input == picture;
}

static gboolean map_plane(PxwCargo *output, int plane, cl_event drawn, GError **error)
{
  cl_int status = CL_SUCCESS;
  output->frame.planes[plane] = clEnqueueMapBuffer(
      output->bus->kernel_queue, output->planes.planes[plane], CL_FALSE, CL_MAP_READ, 0,
      count_device_bytes(output, plane), 1, &drawn, &output->events[plane], &status);
  clFlush(output->bus->kernel_queue);
  return pxw_cl_check(status, "clEnqueueMapBuffer", error);
}

static gboolean read_plane(PxwCargo *output, int plane, cl_event drawn, GError **error)
{
  PxwBlock *pinned = take_block(output, PXW_MEMORY_PINNED, plane, error);
  if (!pinned)
    return FALSE;
  output->frame.planes[plane] = pinned->host;
  cl_int status = clEnqueueReadBuffer(output->bus->download_queue, output->planes.planes[plane],
                                      CL_FALSE, 0, count_device_bytes(output, plane), pinned->host,
                                      1, &drawn, &output->events[plane]);
  clFlush(output->bus->download_queue);
  return pxw_cl_check(status, "clEnqueueReadBuffer", error);
}

gboolean pxw_cargo_download(PxwCargo *output, cl_event drawn, GError **error)
{
  for (int plane = 0; plane < output->n_planes; plane++)
    if (!(output->bus->in_place ? map_plane : read_plane)(output, plane, drawn, error))
      return FALSE;
  return TRUE;
}

gboolean pxw_cargo_finish(PxwCargo *cargo, double *milliseconds, GError **error)
{
  cl_int status = CL_SUCCESS;
  for (int plane = 0; plane < cargo->n_planes; plane++) {
    cl_event event = g_steal_pointer(&cargo->events[plane]);
    if (!event)
      continue;
    cl_int outcome = clWaitForEvents(1, &event);
    status = status == CL_SUCCESS ? outcome : status;
    *milliseconds += pxw_event_get_milliseconds(event);
    clReleaseEvent(event);
  }

  *milliseconds += cargo->staging_milliseconds;
  cargo->staging_milliseconds = 0;

  /* The side that was copied from is no longer needed. */
  if (cargo->input)
    give_blocks(cargo, PXW_MEMORY_PINNED);
  else if (cargo->blocks[PXW_MEMORY_PINNED][0])
    give_blocks(cargo, PXW_MEMORY_DEVICE);
  return pxw_cl_check(status, "clWaitForEvents", error);
}

PxwPicture *pxw_cargo_to_picture(PxwCargo *output)
{
  GDestroyNotify release = (GDestroyNotify)pxw_cargo_unref;
  pxw_cargo_ref(output);
  return output->frame.planes[0]
             ? pxw_picture_wrap(&output->frame, release, output)
             : pxw_picture_wrap_mems(&output->frame, output->planes.planes, release, output);
}
