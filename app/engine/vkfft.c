#include "engine/vkfft.h"

#include "runtime/process.h"

#include <locale.h>
#include <stdio.h>

/* Where the transform that this thread is preparing gets its programs. */
typedef struct {
  PxwDevice *device;
  GError *failure;
} Supplier;

static GPrivate current_supplier;

static cl_program supply_program(const char *source, cl_int *status)
{
  Supplier *supplier = g_private_get(&current_supplier);
  g_clear_error(&supplier->failure);
  cl_program program = pxw_device_build(supplier->device, source, &supplier->failure);
  *status = program ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
  return program;
}

/* VkFFT gets its programs already built, so that they are compiled and cached as all others are. */
#define clCreateProgramWithSource(context, count, sources, lengths, status)                        \
  ((void)(lengths), supply_program(*(sources), status))
#define clBuildProgram(...) CL_SUCCESS
/* It would switch the locale under every thread while it writes kernels, and print its complaints
 * to standard output, which may carry video. */
#define setlocale(category, locale) NULL
#undef printf
#define printf g_printerr
#define VKFFT_BACKEND 3 /* OpenCL */
#include <vkFFT.h>

/* VkFFT keeps pointers to all of these. */
struct PxwVkfft {
  VkFFTApplication application;
  PxwFftShape shape;
  cl_device_id device;
  cl_context context;
  cl_mem mem, scratch;
  uint64_t bytes, scratch_bytes;
};

/* Strides count complex numbers. A picture's channels take turns row by row. */
static void lay_out(VkFFTConfiguration *configuration, const PxwFftShape *shape)
{
  uint64_t row = shape->stride / sizeof(cl_float2);
  uint64_t length = shape->kind == PXW_FFT_COMPLEX ? shape->width / 2 : shape->width - 2;
  /* VkFFT refuses a side of 1, even one that it is to omit; the stride leaves room for 2. */
  configuration->size[0] = MAX(length, 2);
  configuration->omitDimension[0] = length == 1;
  configuration->bufferStride[1] = configuration->bufferStride[2] = row;
  if (shape->rows_only) {
    configuration->FFTdim = 1;
    configuration->bufferStride[0] = row;
    configuration->numberBatches = (uint64_t)shape->height * shape->channels;
  } else {
    configuration->FFTdim = 2;
    configuration->size[1] = shape->height;
    configuration->bufferStride[0] = row * shape->channels;
    configuration->numberBatches = shape->channels;
  }
}

static int initialize(void *data)
{
  PxwVkfft *self = data;
  PxwFftKind kind = self->shape.kind;
  VkFFTConfiguration configuration = {
      .device = &self->device,
      .context = &self->context,
      .buffer = &self->mem,
      .bufferSize = &self->bytes,
      /* Its own would be too small: it sizes it for rows with no gaps, but uses our strides. */
      .userTempBuffer = TRUE,
      .tempBuffer = &self->scratch,
      .tempBufferSize = &self->scratch_bytes,
      .performR2C = kind != PXW_FFT_COMPLEX,
      .makeForwardPlanOnly = kind != PXW_FFT_REAL_INVERSE,
      .makeInversePlanOnly = kind == PXW_FFT_REAL_INVERSE,
      .normalize = TRUE,
      .useLUT = TRUE, /* a device's own sines are slow or coarse */
  };
  lay_out(&configuration, &self->shape);
  return initializeVkFFT(&self->application, configuration);
}

PxwVkfft *pxw_vkfft_new(PxwDevice *device, const PxwFftShape *shape, int *status, GError **error)
{
  PxwVkfft *self = g_new0(PxwVkfft, 1);
  self->shape = *shape;
  self->device = pxw_device_get_info(device)->id;
  self->context = pxw_device_get_context(device);
  self->bytes = (uint64_t)shape->stride * shape->channels * shape->height;
  self->scratch_bytes = self->bytes; /* VkFFT raises it for sides with large prime factors */
  Supplier supplier = {device};
  g_private_set(&current_supplier, &supplier);
  *status = pxw_process_call_in_c_locale(initialize, self);
  g_private_set(&current_supplier, NULL);
  if (supplier.failure)
    g_propagate_error(error, supplier.failure);
  if (*status != VKFFT_SUCCESS)
    g_clear_pointer(&self, g_free); /* VkFFT has released its own part */
  return self;
}

void pxw_vkfft_free(PxwVkfft *transform)
{
  deleteVkFFT(&transform->application);
  g_free(transform);
}

const PxwFftShape *pxw_vkfft_get_shape(const PxwVkfft *transform)
{
  return &transform->shape;
}

guint64 pxw_vkfft_count_scratch_bytes(const PxwVkfft *transform)
{
  const VkFFTApplication *application = &transform->application;
  const VkFFTPlan *plan = transform->shape.kind == PXW_FFT_REAL_INVERSE
                              ? application->localFFTPlan_inverse
                              : application->localFFTPlan;
  return plan->numAxisUploads[0] > 1 || plan->numAxisUploads[1] > 1 ? transform->scratch_bytes : 0;
}

int pxw_vkfft_enqueue(PxwVkfft *transform, cl_command_queue queue, cl_mem mem, cl_mem scratch)
{
  transform->scratch = scratch;
  transform->mem = mem;
  return VkFFTAppend(&transform->application,
                     transform->shape.kind == PXW_FFT_REAL_INVERSE ? 1 : -1,
                     &(VkFFTLaunchParams){.commandQueue = &queue});
}
