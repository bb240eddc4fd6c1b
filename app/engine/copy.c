#include "engine/copy.h"

#include "runtime/parallel.h"

typedef struct {
  const PxwFrame *to, *from;
  guint n_parts;
} Copy;

static void copy_part(guint part, gpointer data)
{
  const Copy *copy = data;
  const PxwFrame *to = copy->to, *from = copy->from;
  for (int plane = 0; plane < pxw_format_count_planes(&from->format); plane++) {
    gsize rows = pxw_format_count_rows(&from->format, plane, from->height);
    gsize row_bytes = pxw_format_row_bytes(&from->format, plane, from->width);
    for (gsize y = rows * part / copy->n_parts; y < rows * (part + 1) / copy->n_parts; y++)
      memcpy((char *)to->planes[plane] + y * to->strides[plane],
             (const char *)from->planes[plane] + y * from->strides[plane], row_bytes);
  }
}

double pxw_copy_frame(const PxwFrame *to, const PxwFrame *from)
{
  gint64 start = g_get_monotonic_time();
  Copy copy = {to, from, pxw_parallel_count_copy_parts(pxw_frame_count_bytes(from))};
  pxw_parallel_for(copy.n_parts, copy_part, &copy);
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}
