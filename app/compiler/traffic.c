#include "compiler/traffic.h"

#include <math.h>

#define RING_CHANNELS 4

/* Of one pass over the picture in a slot; 0 if it holds no picture. */
static double count_bytes(const PxwFlow *flow, const PxwSlot *slot)
{
  const PxwStep *step = slot->step;
  switch (slot->kind) {
  case PXW_SLOT_PLANE: {
    int width = (int)fmin(pxw_term_value(flow->terms, step->width), G_MAXINT);
    int height = (int)fmin(pxw_term_value(flow->terms, step->height), G_MAXINT);
    return (double)pxw_format_row_bytes(&step->format, slot->plane, width) *
           pxw_format_count_rows(&step->format, slot->plane, height);
  }
  case PXW_SLOT_STORED:
    return pxw_step_count_pixels(flow, step) * pxw_step_count_channels(step) * sizeof(float);
  case PXW_SLOT_RING:
    return pxw_step_count_pixels(flow, step) * RING_CHANNELS * sizeof(float);
  default:
    return 0;
  }
}

void pxw_count_traffic(const PxwFlow *flow, const PxwKernel *kernel, const PxwFunction *function,
                       PxwKernelInfo *info)
{
  for (guint i = 0; i < function->slots->len; i++) {
    const PxwSlot *slot = &g_array_index(function->slots, PxwSlot, i);
    /* An input that is stored is both a sink and read from its frame. */
    gboolean written = g_ptr_array_find(kernel->sinks, slot->step, NULL) &&
                       (slot->kind == PXW_SLOT_STORED || slot->step->kind == PXW_STEP_OUTPUT);
    *(written ? &info->bytes_written : &info->bytes_read) += (gint64)count_bytes(flow, slot);
  }
}
