/* The CPU shape. A work-item walks down a strip of the picture. For each row it runs one
 * vectorized loop per stage, each stage as many rows ahead as those after it look down. */
#include "compiler/emit.h"

#include "compiler/emit-formats.h"
#include "compiler/emit-list.h"
#include "compiler/emit-pixel.h"
#include "compiler/tiling.h"

/* Taps that share one load and store of the running sum. */
#define TAPS_AT_ONCE 4
#define FEWEST_LANES 4
#define MOST_LANES 16

static void declare_ring(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const PxwStep *step = stage->step;
  const char *rows = pxw_writer_name(writer, step, "rows");
  int channels = pxw_step_count_channels(step),
      pitch = pxw_stage_columns(writer->target, writer->kernel, stage);
  int n_rows = pxw_stage_rows(writer->target, writer->kernel, stage);
  pxw_text_set_node(out, step->nodes->pdata[0]);
  pxw_text_line(out, "float %s[%d * %d * %d] __attribute__((aligned(64)));", rows, channels, pitch,
                n_rows);
  pxw_text_line(out, "const Tile %s = ring(%s, %d, %d, %d, left - %d, right + %d, width, height);",
                pxw_writer_tile(writer, step), rows, channels, pitch, n_rows, stage->halo_x,
                stage->halo_x);
}

static PxwPixel open_row_loop(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const char *tile = pxw_writer_tile(writer, stage->step);
  /* A row with a halo is no whole number of the wider rounds. */
  const char *pragma = stage->heavy && stage->halo_x == 0 ? "VECTORIZED_FOURFOLD" : "VECTORIZED";
  pxw_text_line(out, "%s for (int x = %s.from; x < %s.to; x++) {", pragma, tile, tile);
  return pxw_pixel_new(writer, stage, out);
}

/* The loop over taps goes outside the one over pixels, which can then be vectorized. */
static void write_tap_sweeps(PxwWriter *writer, const PxwStage *stage, int at_once, PxwText *out)
{
  const PxwStep *step = stage->step;
  const char *tile = pxw_writer_tile(writer, step), *name = pxw_writer_name(writer, step, NULL);
  pxw_text_line(out, "for (; tap + %d <= %s; tap += %d) {", at_once,
                pxw_pixel_count_taps(writer, step), at_once);
  PxwPixel pixel = open_row_loop(writer, stage, out);
  const char *call = pxw_pixel_call(&pixel, step, "tap + i");
  pxw_text_line(out, "Pixel %s = tile_read(%s, x, y);", name, tile);
  pxw_text_line(out, "UNROLL for (int i = 0; i < %d; i++) {", at_once);
  pxw_text_line(out, "%s = %s;", name, call);
  pxw_text_line(out, "}");
  pxw_text_line(out, "tile_write(%s, x, y, %s);", tile, name);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

static void fill_row(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const PxwStep *step = stage->step;
  const char *tile = pxw_writer_tile(writer, step);
  gboolean computed = pxw_kernel_computes(writer->kernel, step);
  if (computed && step->kind == PXW_STEP_INPUT && pxw_step_is_yuv(step)) {
    pxw_text_line(out, "decode_yuv_row(%s, %s, y);", pxw_access_frame(writer, step).arguments,
                  tile);
  } else if (computed && step->list) {
    pxw_write_list_row(writer, stage, out);
  } else if (computed && step->taps && !step->unrolled) {
    pxw_text_line(out, "tile_clear(%s, y);", tile);
    pxw_text_line(out, "int tap = 0;");
    write_tap_sweeps(writer, stage, TAPS_AT_ONCE, out);
    write_tap_sweeps(writer, stage, 1, out);
  } else {
    PxwPixel pixel = open_row_loop(writer, stage, out);
    const char *value = pxw_pixel_get(&pixel, step);
    pxw_text_line(out, "tile_write(%s, x, y, %s);", tile, value);
    pxw_text_line(out, "}");
  }
  if (stage->halo_x > 0)
    pxw_text_line(out, "tile_repeat_edges(%s, y, %d, width);", tile, stage->halo_x);
}

static void write_stage(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  pxw_describe_stage(writer, stage, out);
  if (stage->halo_y > 0) {
    pxw_text_line(out, "if (line + %d >= max(top - %d, 0) && line + %d < height) {", stage->halo_y,
                  stage->halo_y, stage->halo_y);
    pxw_text_line(out, "const int y = line + %d;", stage->halo_y);
  } else {
    pxw_text_line(out, "if (line >= top) {");
    pxw_text_line(out, "const int y = line;");
  }
  fill_row(writer, stage, out);
  pxw_text_line(out, "}");
}

static void write_sinks(PxwWriter *writer, PxwText *out)
{
  const PxwKernel *kernel = writer->kernel;
  PxwText *loop = pxw_text_new(writer->arena);
  PxwPixel pixel = pxw_pixel_new(writer, &kernel->last, loop);
  for (guint i = 0; i < kernel->sinks->len; i++) {
    const PxwStep *sink = kernel->sinks->pdata[i];
    PxwAccess access = pxw_access_sink(writer, sink);
    if (access.yuv) {
      pxw_text_set_node(out, sink->nodes->pdata[0]);
      pxw_text_line(out, "encode_yuv_row(%s, %s, left, right, y);", access.arguments,
                    pxw_writer_tile(writer, sink));
    } else {
      const char *value = pxw_pixel_get(&pixel, sink);
      pxw_text_line(loop, "store_%s(%s, x, y, %s);", access.name, access.arguments, value);
    }
  }
  pxw_text_set_node(out, NULL);
  if (!pxw_text_is_empty(loop)) {
    pxw_text_line(out, "VECTORIZED for (int x = %s; x++) {",
                  kernel->tile_width ? "left; x < right" : "0; x < width");
    pxw_text_append(out, loop);
    pxw_text_line(out, "}");
  }
}

static void write_strip(PxwWriter *writer, PxwText *macros, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  gboolean reduces = ((const PxwStep *)kernel->sinks->pdata[0])->kind == PXW_STEP_REDUCTION;
  PxwText *each = pxw_text_new(writer->arena), *last = pxw_text_new(writer->arena);
  int lead = 0, capacity = 0;
  pxw_text_line(body, "const int left = group_x * %d, right = min(left + %d, width);",
                kernel->tile_width, kernel->tile_width);
  for (guint i = 0; i < kernel->stages->len; i++) {
    const PxwStage *stage = kernel->stages->pdata[i];
    declare_ring(writer, stage, body);
    lead = MAX(lead, 2 * stage->halo_y);
    if (pxw_step_is_yuv(stage->step) || reduces)
      capacity = MAX(capacity, pxw_stage_columns(writer->target, kernel, stage));
  }
  if (capacity > 0)
    pxw_text_line(macros, "#define ROW_CAPACITY %d", capacity);
  if (reduces)
    pxw_emit_reduction(writer, body, each, last);
  else
    write_sinks(writer, each);

  pxw_text_set_node(body, NULL);
  pxw_text_gap(body);
  pxw_text_line(body, "for (int line = top - %d; line < bottom; line++) {", lead);
  for (guint i = 0; i < kernel->stages->len; i++)
    write_stage(writer, kernel->stages->pdata[i], body);
  pxw_text_set_node(body, NULL);
  pxw_text_gap(body);
  pxw_text_line(body, "if (line >= top) {");
  pxw_text_line(body, "const int y = line;");
  pxw_text_append(body, each);
  pxw_text_line(body, "}");
  pxw_text_line(body, "}");
  pxw_text_append(body, last);
}

static void define_pragma(PxwText *macros, const char *name, const char *lanes, const char *vectors)
{
  pxw_text_line(
      macros,
      "#define %s _Pragma(\"clang loop vectorize_width(%s) interleave_count(%s) unroll(disable)\")",
      name, lanes, vectors);
}

static gboolean has_heavy_stage(const PxwKernel *kernel)
{
  for (guint i = 0; i < kernel->stages->len; i++)
    if (((const PxwStage *)kernel->stages->pdata[i])->heavy)
      return TRUE;
  return FALSE;
}

/* Several vectors at once keep the processor busy while it waits for results. */
void pxw_define_vectorized(PxwWriter *writer, PxwText *macros)
{
  int count = CLAMP(writer->target->vector_lanes, FEWEST_LANES, MOST_LANES);
  const char *lanes = pxw_writer_printf(writer, "%d", count),
             *to_fill = pxw_writer_printf(writer, "%d", MOST_LANES / count);
  if (writer->listing == PXW_LISTING_PORTABLE) {
    pxw_text_line(macros, "#ifndef LANES");
    pxw_text_line(macros, "#define LANES 8 // floats in a vector");
    pxw_text_line(macros, "#endif");
    lanes = "LANES";
    to_fill = G_STRINGIFY(MOST_LANES) " / LANES";
  }
  define_pragma(macros, "VECTORIZED", lanes, writer->kernel->stages->len > 0 ? to_fill : "2");
  if (has_heavy_stage(writer->kernel))
    define_pragma(macros, "VECTORIZED_FOURFOLD", lanes, "4");
}

void pxw_emit_cpu_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  pxw_define_vectorized(writer, macros);
  pxw_text_line(head, "const int top = group_y * %d, bottom = min(top + %d, height);",
                kernel->tile_height, kernel->tile_height);
  pxw_text_line(head, "if (top >= bottom) {");
  pxw_text_line(head, "return;");
  pxw_text_line(head, "}");
  if (kernel->stages->len > 0) {
    write_strip(writer, macros, body);
    return;
  }
  pxw_text_line(body, "for (int y = top; y < bottom; y++) {");
  write_sinks(writer, body);
  pxw_text_line(body, "}");
}
