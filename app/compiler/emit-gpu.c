/* The GPU shape. A work-group fills the tile of each stage in turn, and then makes its own pixels.
 * A work-item takes a run of neighboring pixels along the direction that its stencil looks in;
 * once the run is unrolled, the driver sees that they share their reads. */
#include "compiler/emit.h"

#include "compiler/emit-formats.h"
#include "compiler/emit-pixel.h"
#include "compiler/tiling.h"

#define LONGEST_RUN 18
/* Code beyond this is not worth repeating. */
#define LONG_CODE 2500

static void declare_tile(PxwWriter *writer, const PxwStage *stage, PxwText *head, PxwText *body)
{
  const PxwStep *step = stage->step;
  const char *values = pxw_writer_name(writer, step, "shared");
  int channels = pxw_step_count_channels(step),
      columns = pxw_stage_columns(writer->target, writer->kernel, stage);
  int rows = pxw_stage_rows(writer->target, writer->kernel, stage);
  pxw_text_set_node(head, step->nodes->pdata[0]);
  pxw_text_set_node(body, step->nodes->pdata[0]);
  pxw_text_line(head, "local float %s[%d * %d * %d] __attribute__((aligned(16)));", values,
                channels, columns, rows);
  pxw_text_line(body, "const Tile %s = {%s, %d, %d, %d, left - %d, top - %d};",
                pxw_writer_tile(writer, step), values, channels, columns, rows, stage->halo_x,
                stage->halo_y);
}

/* A rectangle of pixels to be shared among the work-items. */
typedef struct {
  const char *left, *top;
  int columns, rows;
} Area;

/* Opens a block for each group of four pixels, at x0 and y. */
static void open_quads(PxwWriter *writer, Area area, gboolean unrolled, PxwText *out)
{
  int across = area.columns / 4, group = writer->kernel->group_size;
  if (unrolled && across * area.rows % group == 0) {
    pxw_text_line(out, "UNROLL for (int turn = 0; turn < %d; turn++) {",
                  across * area.rows / group);
    pxw_text_line(out, "const uint item = get_local_id(0) + turn * GROUP_SIZE;");
  } else {
    pxw_text_line(out, "for (uint item = get_local_id(0); item < %d * %d; item += GROUP_SIZE) {",
                  across, area.rows);
  }
  pxw_text_line(out, "const int x0 = %s + item %% %d * 4, y = %s + item / %d;", area.left, across,
                area.top, across);
}

static void open_four(PxwText *out)
{
  pxw_text_line(out, "UNROLL for (int i = 0; i < 4; i++) {");
  pxw_text_line(out, "const int x = x0 + i;");
}

/* Opens two blocks, for each run down a column and for each x and y in it. */
static void open_columns(PxwWriter *writer, const PxwStage *stage, Area area, PxwText *out)
{
  /* A loop that stays a loop shares nothing with the next pixel's. */
  int longest = stage->loops || writer->kernel->code > LONG_CODE ? 1
                : stage->reads_down && !stage->reads_across      ? LONGEST_RUN
                                                                 : 8;
  int runs = MAX((area.rows + longest - 1) / longest, writer->kernel->group_size / area.columns);
  int length = (area.rows + runs - 1) / runs;
  pxw_text_line(out, "for (uint item = get_local_id(0); item < %d * %d; item += GROUP_SIZE) {",
                area.columns, (area.rows + length - 1) / length);
  pxw_text_line(out, "const int x = %s + item %% %d, y0 = %s + item / %d * %d;", area.left,
                area.columns, area.top, area.columns, length);
  pxw_text_line(out, "UNROLL for (int i = 0; i < %d; i++) {", length);
  pxw_text_line(out, "const int y = y0 + i;");
  if (area.rows % length != 0) {
    pxw_text_line(out, "if (i >= %d && y >= %s + %d) {", area.rows % length, area.top, area.rows);
    pxw_text_line(out, "break;");
    pxw_text_line(out, "}");
  }
}

/* For code that also runs a little way outside the picture. */
static PxwPixel new_held_pixel(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  pxw_text_line(out,
                "const int inside_x = clamp(x, 0, width - 1), inside_y = clamp(y, 0, height - 1);");
  PxwPixel pixel = pxw_pixel_new(writer, stage, out);
  pixel.x = "inside_x";
  pixel.y = "inside_y";
  return pixel;
}

/* The stores come last, so that the driver can join the loads, and then the stores, in fours. */
static void fill_by_quads(PxwWriter *writer, const PxwStage *stage, Area area, PxwText *out)
{
  const char *four = pxw_writer_name(writer, stage->step, "made");
  open_quads(writer, area, FALSE, out);
  pxw_text_line(out, "Pixel %s[4];", four);
  open_four(out);
  PxwPixel pixel = new_held_pixel(writer, stage, out);
  const char *value = pxw_pixel_get(&pixel, stage->step);
  pxw_text_line(out, "%s[i] = %s;", four, value);
  pxw_text_line(out, "}");
  pxw_text_line(out, "tile_write4(%s, x0, y, %s);", pxw_writer_tile(writer, stage->step), four);
  pxw_text_line(out, "}");
}

static void fill_by_columns(PxwWriter *writer, const PxwStage *stage, Area area, PxwText *out)
{
  open_columns(writer, stage, area, out);
  PxwPixel pixel = new_held_pixel(writer, stage, out);
  const char *value = pxw_pixel_get(&pixel, stage->step);
  pxw_text_line(out, "tile_write(%s, x, y, %s);", pxw_writer_tile(writer, stage->step), value);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

/* A launch with no pixels only warms the driver up. It cannot simply return: PoCL miscompiles a
 * return that comes before a barrier. */
static void open_if_working(PxwText *out)
{
  pxw_text_line(out, "if (height > 0) {");
}

static void write_stage(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const char *tile = pxw_writer_tile(writer, stage->step);
  pxw_describe_stage(writer, stage, out);
  Area area = {pxw_writer_printf(writer, "%s.left", tile),
               pxw_writer_printf(writer, "%s.top", tile),
               pxw_stage_columns(writer->target, writer->kernel, stage),
               pxw_stage_rows(writer->target, writer->kernel, stage)};
  open_if_working(out);
  (pxw_stage_runs_across(stage) ? fill_by_quads : fill_by_columns)(writer, stage, area, out);
  pxw_text_line(out, "}");
  pxw_text_line(out, "barrier(CLK_LOCAL_MEM_FENCE);");
  /* What is only loaded at the nearest position inside has its edges already. */
  if ((stage->halo_x > 0 || stage->halo_y > 0) && !pxw_kernel_loads(writer->kernel, stage->step)) {
    pxw_text_line(out, "tile_repeat_edges(%s, width, height);", tile);
    pxw_text_line(out, "barrier(CLK_LOCAL_MEM_FENCE);");
  }
}

static void write_quads(PxwWriter *writer, const GPtrArray *sinks, Area area, PxwText *out)
{
  const PxwKernel *kernel = writer->kernel;
  PxwText *after = pxw_text_new(writer->arena);
  PxwPixel pixel = pxw_pixel_new(writer, &kernel->last, pxw_text_new(writer->arena));
  pixel.before = pxw_text_new(writer->arena);
  pixel.x = "min(x, width - 1)";
  pixel.y = "inside_y";
  for (guint i = 0; i < sinks->len; i++) {
    const PxwStep *sink = sinks->pdata[i];
    PxwAccess access = pxw_access_sink(writer, sink);
    const char *value = pxw_pixel_get(&pixel, sink), *four = pxw_writer_name(writer, sink, "made");
    pxw_text_set_node(pixel.before, sink->nodes->pdata[0]);
    pxw_text_set_node(after, sink->nodes->pdata[0]);
    pxw_text_line(pixel.before, "Pixel %s[4];", four);
    pxw_text_line(pixel.out, "%s[i] = %s;", four, value);
    pxw_text_line(after, "store4_%s(%s, x0, y, %s);", access.name, access.arguments, four);
  }

  /* Only the stores are conditional, so that a work-item can start all its loads at once. */
  open_quads(writer, area, kernel->stages->len == 0 && !kernel->last.loops, out);
  pxw_text_line(out,
                "const int inside_x = min(x0, (width - 1) & ~3), inside_y = min(y, height - 1);");
  pxw_text_append(out, pixel.before);
  open_four(out);
  pxw_text_append(out, pixel.out);
  pxw_text_line(out, "}");
  pxw_text_line(out, "if (x0 < width && y < height) {");
  pxw_text_append(out, after);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

static void write_columns(PxwWriter *writer, const GPtrArray *sinks, Area area, PxwText *out)
{
  PxwText *stores = pxw_text_new(writer->arena);
  open_columns(writer, &writer->kernel->last, area, out);
  PxwPixel pixel = new_held_pixel(writer, &writer->kernel->last, out);
  for (guint i = 0; i < sinks->len; i++) {
    const PxwStep *sink = sinks->pdata[i];
    PxwAccess access = pxw_access_sink(writer, sink);
    const char *value = pxw_pixel_get(&pixel, sink);
    pxw_text_set_node(stores, sink->nodes->pdata[0]);
    pxw_text_line(stores, "store_%s(%s, x, y, %s);", access.name, access.arguments, value);
  }
  pxw_text_set_node(out, NULL);
  pxw_text_line(out, "if (x < width && y < height) {");
  pxw_text_append(out, stores);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

static void write_sinks(PxwWriter *writer, PxwText *out)
{
  const PxwKernel *kernel = writer->kernel;
  GPtrArray *plain = pxw_arena_pointers(writer->arena);
  pxw_text_gap(out);
  open_if_working(out);
  for (guint i = 0; i < kernel->sinks->len; i++) {
    PxwStep *sink = kernel->sinks->pdata[i];
    pxw_text_set_node(out, sink->nodes->pdata[0]);
    if (sink->kind == PXW_STEP_OUTPUT && pxw_step_is_yuv(sink))
      pxw_text_line(out, "encode_yuv_tile(%s, %s, left, top, %d, %d);",
                    pxw_access_sink(writer, sink).arguments, pxw_writer_tile(writer, sink),
                    kernel->tile_width, kernel->tile_height);
    else
      g_ptr_array_add(plain, sink);
  }
  pxw_text_set_node(out, NULL);
  Area area = {"left", "top", kernel->tile_width, kernel->tile_height};
  if (plain->len > 0)
    (pxw_stage_runs_across(&kernel->last) ? write_quads : write_columns)(writer, plain, area, out);
  pxw_text_line(out, "}");
}

void pxw_emit_gpu_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *sink = kernel->sinks->pdata[0];
  PxwText *ending = pxw_text_new(writer->arena);
  pxw_text_line(macros, "#define GROUP_SIZE %d", kernel->group_size);

  for (guint i = 0; i < kernel->stages->len; i++)
    declare_tile(writer, kernel->stages->pdata[i], head, body);
  if (sink->kind == PXW_STEP_REDUCTION)
    pxw_emit_reduction(writer, head, ending, ending);
  else
    write_sinks(writer, ending);
  pxw_text_set_node(head, NULL);
  pxw_text_line(head, "const int left = get_group_id(0) * %d, top = get_group_id(1) * %d;",
                kernel->tile_width, kernel->tile_height);

  for (guint i = 0; i < kernel->stages->len; i++)
    write_stage(writer, kernel->stages->pdata[i], body);
  pxw_text_append(body, ending);
}
