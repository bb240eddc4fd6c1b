#include "engine/fft.h"

#include "engine/vkfft.h"

#include <glib/gi18n-lib.h>

#define LIBRARY "VkFFT"
/* Enough for both tiers of a graph with several filters. */
#define MAX_KEPT 32

struct PxwFft {
  PxwDevice *device;
  cl_command_queue queue;
  PxwPool *pool;
  GQueue kept; /* of PxwVkfft, the last used first */
};

PxwFft *pxw_fft_new(PxwDevice *device, cl_command_queue queue, PxwPool *pool)
{
  PxwFft *fft = g_new(PxwFft, 1);
  *fft = (PxwFft){device, queue, pool, G_QUEUE_INIT};
  return fft;
}

void pxw_fft_free(PxwFft *fft)
{
  g_queue_clear_full(&fft->kept, (GDestroyNotify)pxw_vkfft_free);
  g_free(fft);
}

static bool find_kind(const PxwPlanHostPass *pass, PxwFftKind *kind, PxwFault *fault)
{
  static const char *const routines[] = {[PXW_FFT_COMPLEX] = "complex",
                                         [PXW_FFT_REAL] = "real",
                                         [PXW_FFT_REAL_INVERSE] = "real_inverse"};
  for (*kind = 0; *kind < G_N_ELEMENTS(routines); ++*kind)
    if (g_str_equal(pass->library, LIBRARY) && g_str_equal(pass->routine, routines[*kind]))
      return true;
  return pxw_fault_set(fault, _("'%s' asks for the routine '%s' of '%s', which Pixweld lacks."),
                       pass->node, pass->routine, pass->library);
}

static bool find_shape(const PxwPlanHostPass *pass, const double *results, PxwFftShape *shape,
                       PxwFault *fault)
{
  *shape = (PxwFftShape){
      .rows_only = results[pass->height] == 1 ||
                   (pass->n_parameters > 0 && results[pass->parameters[0]] != 0),
      .width = (int)results[pass->width],
      .height = (int)results[pass->height],
      .channels = pass->channels,
      .stride = (int)results[pass->stride],
  };
  if (!find_kind(pass, &shape->kind, fault))
    return false;
  int least = shape->kind == PXW_FFT_COMPLEX ? 2 : 4;
  if (shape->width % 2 == 0 && shape->width >= least && shape->height > 0)
    return true;
  return pxw_fault_set(fault, _("'%s' needs an even width of at least %d, but is %dx%d pixels."),
                       pass->node, least, shape->width, shape->height);
}

/* One number is its own transform, and VkFFT refuses it. */
static bool changes_nothing(const PxwFftShape *shape)
{
  return shape->width == 2 && shape->rows_only;
}

static int compare_shape(gconstpointer transform, gconstpointer shape)
{
  return memcmp(pxw_vkfft_get_shape(transform), shape, sizeof(PxwFftShape));
}

static PxwVkfft *get_transform(PxwFft *fft, const PxwFftShape *shape, int *status, GError **error)
{
  GList *link = g_queue_find_custom(&fft->kept, shape, compare_shape);
  PxwVkfft *transform = link ? link->data : pxw_vkfft_new(fft->device, shape, status, error);
  if (link)
    g_queue_delete_link(&fft->kept, link);
  if (transform)
    g_queue_push_head(&fft->kept, transform);
  if (fft->kept.length > MAX_KEPT)
    pxw_vkfft_free(g_queue_pop_tail(&fft->kept));
  return transform;
}

bool pxw_fft_run(void *data, const PxwPlanHostPass *pass, cl_mem mem, const double *results,
                 PxwFault *fault)
{
  PxwFft *fft = data;
  PxwFftShape shape;
  if (!find_shape(pass, results, &shape, fault))
    return false;
  if (changes_nothing(&shape))
    return true;

  int status = 0;
  g_autoptr(GError) error = NULL;
  PxwVkfft *transform = get_transform(fft, &shape, &status, &error);
  if (error)
    return pxw_fault_set(fault, "'%s': %s", pass->node, error->message);
  if (transform) {
    PxwBlock *scratch = pxw_pool_take(fft->pool, pxw_vkfft_count_scratch_bytes(transform), fault);
    if (!scratch)
      return false;
    status = pxw_vkfft_enqueue(transform, fft->queue, mem, scratch->mem);
    pxw_pool_give(fft->pool, scratch);
  }
  return status == 0 ||
         pxw_fault_set(fault,
                       _("VkFFT could not transform the picture of '%s' on %s (its error %d). Try "
                         "a smaller picture or another device."),
                       pass->node, pxw_device_get_info(fft->device)->name, status);
}
