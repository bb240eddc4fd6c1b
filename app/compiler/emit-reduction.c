/* Reductions. Each work-group joins its own pixels, or counts them into bins, and finish() makes
 * the result from what they all left. The loops are in kernels/. */
#include "compiler/emit.h"

#include "compiler/emit-formats.h"

static const char *operations(PxwWriter *writer)
{
  static const char *const names[] = {[PXW_REDUCE_SUM] = "JOIN_SUM",
                                      [PXW_REDUCE_MEAN] = "JOIN_MEAN",
                                      [PXW_REDUCE_MIN] = "JOIN_MIN",
                                      [PXW_REDUCE_MAX] = "JOIN_MAX"};
  const PxwReduction *each = writer->kernel->sized->type->reductions;
  return pxw_writer_local(writer, "Joins", "joins",
                          pxw_writer_printf(writer, "{%s, %s, %s, %s}", names[each[0]],
                                            names[each[1]], names[each[2]], names[each[3]]));
}

static void write_counting(PxwWriter *writer, const PxwStep *sink, const char *tile,
                           PxwText *declarations, PxwText *each, PxwText *last)
{
  const char *totals = pxw_writer_totals(writer, "uint"), *bins = pxw_writer_width(writer, sink);
  if (writer->gpu) {
    pxw_text_line(declarations, "local uint shared[4 * NEARBY_BINS];");
    pxw_text_line(each, "count_tile(%s, width, height, shared, %s, %s);", tile, totals, bins);
  } else {
    pxw_text_line(declarations, "uint shared[4 * (NEARBY_BINS + 1)] = {0};");
    pxw_text_line(each, "count_row(%s, y, shared, %s, %s);", tile, totals, bins);
    pxw_text_line(last, "add_counts(shared, %s, %s);", totals, bins);
  }
}

static void write_joining(PxwWriter *writer, const char *tile, PxwText *declarations, PxwText *each,
                          PxwText *last)
{
  const char *totals = pxw_writer_totals(writer, "float"), *joins = operations(writer);
  if (writer->gpu) {
    pxw_text_line(declarations, "local float shared[4 * GROUP_SIZE];");
    pxw_text_line(each, "join_tile(%s, %s, width, height, shared, %s);", joins, tile, totals);
  } else {
    pxw_text_line(declarations, "float shared[4 * ROW_CAPACITY] __attribute__((aligned(64)));");
    pxw_text_line(declarations,
                  "const Tile sum = ring(shared, 4, ROW_CAPACITY, 1, left, right, width, height);");
    pxw_text_line(each, "join_row(%s, sum, %s, y, y == top);", joins, tile);
    pxw_text_line(last, "join_columns(%s, sum, %s, group_y * ((width - 1) / %d + 1) + group_x);",
                  joins, totals, writer->kernel->tile_width);
  }
}

void pxw_emit_reduction(PxwWriter *writer, PxwText *declarations, PxwText *each, PxwText *last)
{
  const PxwStep *sink = writer->kernel->sinks->pdata[0], *pixels = writer->kernel->sized;
  const char *tile = pxw_writer_tile(writer, pixels);
  pxw_text_set_node(declarations, sink->nodes->pdata[0]);
  pxw_text_set_node(each, sink->nodes->pdata[0]);
  pxw_text_set_node(last, sink->nodes->pdata[0]);
  if (pixels->type->bins)
    write_counting(writer, sink, tile, declarations, each, last);
  else
    write_joining(writer, tile, declarations, each, last);
}

PxwTerm pxw_finish_count_groups(const PxwFlow *flow, const PxwKernel *kernel)
{
  const PxwStep *sink = kernel->sinks->pdata[0];
  if (flow->options->target.gpu_shape && kernel->sized->type->bins)
    return pxw_term_count_pieces(flow->terms, sink->width, kernel->group_size);
  return pxw_term_constant(flow->terms, 1);
}

void pxw_emit_finish(PxwWriter *writer, PxwText *head, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *sink = kernel->sinks->pdata[0];
  const char *result = pxw_writer_stored_plane(writer, sink),
             *entries = pxw_writer_int(writer, "entries", kernel->totals.length);
  gboolean counts = kernel->sized->type->bins != NULL;
  pxw_text_set_node(body, sink->nodes->pdata[0]);
  if (writer->gpu && !counts)
    pxw_text_line(head, "local float shared[4 * GROUP_SIZE];");
  if (counts) {
    pxw_text_line(body, "store_counts(%s, %s / 4, %s, %s);", pxw_writer_totals(writer, "uint"),
                  entries, result, writer->gpu ? "get_global_id(0), get_global_size(0)" : "0, 1");
    return;
  }
  const char *width = pxw_writer_width(writer, kernel->sized),
             *height = pxw_writer_height(writer, kernel->sized), *joins = operations(writer);
  pxw_text_line(body, "const Pixel sum = join_totals(%s, %s, %s / 4%s);", joins,
                pxw_writer_totals(writer, "float"), entries, writer->gpu ? ", shared" : "");
  pxw_text_line(body, "if (%s > 0%s) {", entries, writer->gpu ? " && get_local_id(0) == 0" : "");
  pxw_text_line(body, "store_floats(%s, 4, 0, 0, take_means(%s, sum, (float)%s * (float)%s));",
                result, joins, width, height);
  pxw_text_line(body, "}");
}
