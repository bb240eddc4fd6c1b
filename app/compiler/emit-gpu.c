/* The GPU shape. A work-group fills the tile of each stage in turn, and then makes its own pixels.
 * A work-item takes a run of neighboring pixels along the direction that its stencil looks in;
 * once the run is unrolled, the driver sees that they share their reads. */
#include "compiler/emit.h"

#include "compiler/emit-formats.h"
#include "compiler/emit-pixel.h"
#include "compiler/tiling.h"

#define LONGEST_RUN 18

static const PxwTarget *target_of(const PxwWriter *writer)
{
  return &writer->flow->options->target;
}

static const char *tile_of(PxwWriter *writer, const PxwStep *step)
{
  return pxw_writer_name(writer, step, "tile");
}

static void declare_tile(PxwWriter *writer, const PxwStage *stage, PxwText *head, PxwText *body)
{
  const PxwStep *step = stage->step;
  const char *values = pxw_writer_name(writer, step, "shared");
  int channels = pxw_step_count_channels(step),
      columns = pxw_stage_columns(target_of(writer), writer->kernel, stage);
  int rows = pxw_stage_rows(target_of(writer), writer->kernel, stage);
  pxw_text_set_node(head, step->nodes->pdata[0]);
  pxw_text_set_node(body, step->nodes->pdata[0]);
  pxw_text_line(head, "local float %s[%d * %d * %d] __attribute__((aligned(16)));", values,
                channels, columns, rows);
  pxw_text_line(body, "const Tile %s = {%s, %d, %d, %d, left - %d, top - %d};",
                tile_of(writer, step), values, channels, columns, rows, stage->halo_x,
                stage->halo_y);
}

/* Whether a run would repeat a loop, and so gain nothing from being long or unrolled. */
static gboolean keeps_loops(const PxwKernel *kernel)
{
  for (guint i = 0; i < kernel->steps->len; i++) {
    const PxwStep *step = kernel->steps->pdata[i];
    if (step->type && !step->unrolled && (step->taps || step->kind == PXW_STEP_STENCIL))
      return TRUE;
  }
  return FALSE;
}

/* Opens the loops that give a work-item its share of a tile, and in them x and y. */
static void open_runs(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const char *tile = tile_of(writer, stage->step);
  int columns = pxw_stage_columns(target_of(writer), writer->kernel, stage);
  int rows = pxw_stage_rows(target_of(writer), writer->kernel, stage);
  if (stage->reads_across && !stage->reads_down) {
    pxw_text_line(out, "for (int item = get_local_id(0); item < %d * %d; item += GROUP_SIZE) {",
                  columns / 4, rows);
    pxw_text_line(out, "const int x0 = %s.left + item %% %d * 4, y = %s.top + item / %d;", tile,
                  columns / 4, tile, columns / 4);
    pxw_text_line(out, "UNROLL for (int i = 0; i < 4; i++) {");
    pxw_text_line(out, "const int x = x0 + i;");
    return;
  }
  int longest = stage->reads_down && !keeps_loops(writer->kernel)
                    ? (stage->reads_across ? 4 : LONGEST_RUN)
                    : 2;
  int runs = MAX((rows + longest - 1) / longest, writer->kernel->group_size / columns),
      length = (rows + runs - 1) / runs;
  pxw_text_line(out, "for (int item = get_local_id(0); item < %d * %d; item += GROUP_SIZE) {",
                columns, (rows + length - 1) / length);
  pxw_text_line(out, "const int x = %s.left + item %% %d, y0 = %s.top + item / %d * %d;", tile,
                columns, tile, columns, length);
  pxw_text_line(out, "UNROLL for (int i = 0; i < %d; i++) {", length);
  pxw_text_line(out, "const int y = y0 + i;");
  if (rows % length != 0) {
    pxw_text_line(out, "if (i >= %d && y >= %s.top + %d) {", rows % length, tile, rows);
    pxw_text_line(out, "break;");
    pxw_text_line(out, "}");
  }
}

static void write_stage(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const char *tile = tile_of(writer, stage->step);
  pxw_describe_stage(writer, stage, out);
  open_runs(writer, stage, out);
  pxw_text_line(out,
                "const int inside_x = clamp(x, 0, width - 1), inside_y = clamp(y, 0, height - 1);");
  PxwPixel pixel = pxw_pixel_new(writer, stage, out);
  pixel.x = "inside_x";
  pixel.y = "inside_y";
  const char *value = pxw_pixel_get(&pixel, stage->step);
  pxw_text_line(out, "tile_write(%s, x, y, %s);", tile, value);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
  pxw_text_line(out, "barrier(CLK_LOCAL_MEM_FENCE);");
  /* What is only loaded at the nearest position inside has its edges already. */
  gboolean loaded =
      stage->step->kind == PXW_STEP_INPUT || !pxw_kernel_computes(writer->kernel, stage->step);
  if ((stage->halo_x > 0 || stage->halo_y > 0) && !loaded) {
    pxw_text_line(out, "tile_repeat_edges(%s, width, height);", tile);
    pxw_text_line(out, "barrier(CLK_LOCAL_MEM_FENCE);");
  }
}

static void write_last_loop(PxwWriter *writer, const PxwPixel *pixel, const PxwText *after,
                            PxwText *out)
{
  const PxwKernel *kernel = writer->kernel;
  int across = kernel->tile_width / 4;
  pxw_text_line(out, "for (int item = get_local_id(0); item < %d * %d; item += GROUP_SIZE) {",
                across, kernel->tile_height);
  pxw_text_line(out, "const int x0 = left + item %% %d * 4, y = top + item / %d;", across, across);
  pxw_text_line(out, "if (x0 < width && y < height) {");
  pxw_text_append(out, pixel->before);
  pxw_text_line(out, "UNROLL for (int i = 0; i < 4; i++) {");
  pxw_text_line(out, "const int x = x0 + i;");
  pxw_text_append(out, pixel->out);
  pxw_text_line(out, "}");
  pxw_text_append(out, after);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

static void write_sinks(PxwWriter *writer, PxwText *out)
{
  const PxwKernel *kernel = writer->kernel;
  PxwText *after = pxw_text_new(writer->arena);
  PxwPixel pixel = pxw_pixel_new(writer, &kernel->last, pxw_text_new(writer->arena));
  pixel.before = pxw_text_new(writer->arena);
  pixel.x = "min(x, width - 1)";
  pxw_text_gap(out);
  for (guint i = 0; i < kernel->sinks->len; i++) {
    const PxwStep *sink = kernel->sinks->pdata[i];
    const char *node = sink->nodes->pdata[0];
    PxwAccess access =
        sink->stored ? pxw_access_stored(writer, sink) : pxw_access_frame(writer, sink);
    if (g_str_equal(access.name, "yuv")) {
      pxw_text_set_node(out, node);
      pxw_text_line(out, "encode_yuv_tile(%s, %s, left, top, %d, %d);", access.arguments,
                    tile_of(writer, sink), kernel->tile_width, kernel->tile_height);
      continue;
    }
    const char *value = pxw_pixel_get(&pixel, sink), *four = pxw_writer_name(writer, sink, "made");
    pxw_text_set_node(pixel.before, node);
    pxw_text_set_node(after, node);
    pxw_text_line(pixel.before, "Pixel %s[4];", four);
    pxw_text_line(pixel.out, "%s[i] = %s;", four, value);
    pxw_text_line(after, "store4_%s(%s, x0, y, %s);", access.name, access.arguments, four);
  }
  pxw_text_set_node(out, NULL);
  if (!pxw_text_is_empty(after))
    write_last_loop(writer, &pixel, after, out);
}

void pxw_emit_gpu_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *sink = kernel->sinks->pdata[0];
  pxw_writer_width(writer, sink);
  pxw_writer_height(writer, sink);
  pxw_text_line(macros, "#define GROUP_SIZE %d", kernel->group_size);

  for (guint i = 0; i < kernel->stages->len; i++)
    declare_tile(writer, kernel->stages->pdata[i], head, body);
  pxw_text_set_node(head, NULL);
  pxw_text_line(head, "const int left = get_group_id(0) * %d, top = get_group_id(1) * %d;",
                kernel->tile_width, kernel->tile_height);
  pxw_text_line(head, "if (top >= height) {");
  pxw_text_line(head, "return;");
  pxw_text_line(head, "}");

  for (guint i = 0; i < kernel->stages->len; i++)
    write_stage(writer, kernel->stages->pdata[i], body);
  write_sinks(writer, body);
}
