/* One Fourier transform of one shape, done by VkFFT in place on a stored picture. */
#pragma once

#include "runtime/device.h"

typedef enum {
  PXW_FFT_COMPLEX,      /* each two floats of a row are a complex number, before and after */
  PXW_FFT_REAL,         /* a row of n floats and two spare ones becomes n / 2 + 1 such numbers */
  PXW_FFT_REAL_INVERSE, /* undoes that, scale included */
} PxwFftKind;

typedef struct {
  PxwFftKind kind;
  gboolean rows_only;                  /* must be set if there is one row */
  int width, height, channels, stride; /* as in PxwPlanHostPass; the width is even */
} PxwFftShape;

typedef struct PxwVkfft PxwVkfft;

/* Waits for its programs. On failure, `status` is VkFFT's number for the cause; `error` is set only
 * if that was a failed build. */
PxwVkfft *pxw_vkfft_new(PxwDevice *device, const PxwFftShape *shape, int *status, GError **error);
void pxw_vkfft_free(PxwVkfft *transform);

const PxwFftShape *pxw_vkfft_get_shape(const PxwVkfft *transform);
/* Of `scratch` below. It is 0 unless a side is too long for the device's local memory. */
guint64 pxw_vkfft_count_scratch_bytes(const PxwVkfft *transform);
/* 0, or VkFFT's number for the cause of a failure. */
int pxw_vkfft_enqueue(PxwVkfft *transform, cl_command_queue queue, cl_mem mem, cl_mem scratch);
