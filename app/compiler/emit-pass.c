/* A pass: the node is called for each cell of its grid, and writes through its Canvas. */
#include "compiler/emit.h"

#include "compiler/emit-pixel.h"

static void write_cell(PxwWriter *writer, const PxwStep *step, PxwText *out)
{
  PxwPixel pixel = pxw_pixel_new(writer, &writer->kernel->last, out);
  const char *call = pxw_pixel_call(&pixel, step, "tap"),
             *name = pxw_writer_name(writer, step, NULL);
  if (!step->taps) {
    pxw_text_line(out, "%s;", call);
    return;
  }
  pxw_text_line(out, "Pixel %s = transparent();", name);
  pxw_text_line(out, "_Pragma(\"unroll 8\") for (int tap = 0; tap < %s; tap++) {",
                pxw_pixel_count_taps(writer, step));
  pxw_text_line(out, "%s = %s;", name, call);
  pxw_text_line(out, "}");
}

/* The cells of a strip take each tap together, so that the loop over them can be vectorized. */
static void write_strip_of_taps(PxwWriter *writer, const PxwStep *step, PxwText *out)
{
  const char *name = pxw_writer_name(writer, step, NULL);
  int pitch = writer->kernel->tile_width + 16;
  pxw_text_line(out, "float shared[4 * %d] __attribute__((aligned(64)));", pitch);
  pxw_text_line(out, "const Tile sum = ring(shared, %d, %d, 1, left, right, width, height);",
                pxw_step_count_channels(step), pitch);
  pxw_text_line(out, "tile_clear(sum, 0);");
  pxw_text_line(out, "for (int tap = 0; tap < %s; tap++) {", pxw_pixel_count_taps(writer, step));
  pxw_text_line(out, "VECTORIZED for (int x = left; x < right; x++) {");
  PxwPixel pixel = pxw_pixel_new(writer, &writer->kernel->last, out);
  const char *call = pxw_pixel_call(&pixel, step, "tap");
  pxw_text_line(out, "const Pixel %s = tile_read(sum, x, 0);", name);
  pxw_text_line(out, "tile_write(sum, x, 0, %s);", call);
  pxw_text_line(out, "}");
  pxw_text_line(out, "}");
}

void pxw_emit_pass_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body)
{
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *step = kernel->sinks->pdata[0];
  if (writer->gpu) {
    pxw_text_line(macros, "#define GROUP_SIZE %d", kernel->group_size);
    pxw_text_line(head, "const uint cell = get_global_id(0);");
    pxw_text_line(head, "const int x = cell %% max(width, 1), y = cell / max(width, 1);");
  } else {
    pxw_define_vectorized(writer, macros);
    pxw_text_line(head,
                  "const int left = group_x * %d, right = min(left + %d, width), y = group_y;",
                  kernel->tile_width, kernel->tile_width);
  }
  pxw_text_line(head, "if (y >= height) {");
  pxw_text_line(head, "return;");
  pxw_text_line(head, "}");

  pxw_text_set_node(body, step->nodes->pdata[0]);
  if (writer->gpu) {
    write_cell(writer, step, body);
  } else if (step->taps) {
    write_strip_of_taps(writer, step, body);
  } else {
    pxw_text_line(body, "ROLLED for (int x = left; x < right; x++) {");
    write_cell(writer, step, body);
    pxw_text_line(body, "}");
  }
}
