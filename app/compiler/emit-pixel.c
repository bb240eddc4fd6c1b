#include "compiler/emit-pixel.h"

#include "compiler/emit-formats.h"
#include "compiler/emit-list.h"
#include "compiler/emit-nodes.h"
#include "compiler/open.h"

PxwPixel pxw_pixel_new(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  return (PxwPixel){writer, out, stage, .x = "x", .y = "y", .done = pxw_arena_table(writer->arena)};
}

gboolean pxw_kernel_computes(const PxwKernel *kernel, const PxwStep *step)
{
  return !step->stored || g_ptr_array_find(kernel->sinks, step, NULL);
}

gboolean pxw_kernel_loads(const PxwKernel *kernel, const PxwStep *step)
{
  return step->kind == PXW_STEP_INPUT || !pxw_kernel_computes(kernel, step);
}

static gboolean fills_domain(const PxwPixel *pixel, const PxwStep *step)
{
  const PxwWriter *writer = pixel->writer;
  return pixel->domain ? pxw_steps_match_size(writer->flow, pixel->domain, step)
                       : pxw_kernel_matches_size(writer->flow, writer->kernel, step);
}

static const char *is_inside(const PxwPixel *pixel, const PxwStep *step)
{
  PxwWriter *writer = pixel->writer;
  const char *width = pxw_writer_width(writer, step), *height = pxw_writer_height(writer, step);
  return pxw_writer_printf(writer, "%s < %s && %s < %s", pixel->x, width, pixel->y, height);
}

static const char *load(PxwPixel *pixel, const PxwStep *step, PxwAccess access)
{
  PxwWriter *writer = pixel->writer;
  gboolean fills = fills_domain(pixel, step);
  if (fills && pixel->before && !access.yuv) {
    const char *four = pxw_writer_name(writer, step, "loaded");
    pxw_text_set_node(pixel->before, step->nodes->pdata[0]);
    pxw_text_line(pixel->before, "Pixel %s[4];", four);
    pxw_text_line(pixel->before, "load4_%s(%s, inside_x, inside_y, %s);", access.name,
                  access.arguments, four);
    return pxw_access_after_load(writer, access, pxw_writer_printf(writer, "%s[i]", four));
  }
  const char *value =
      pxw_access_after_load(writer, access,
                            pxw_writer_printf(writer, "load_%s(%s, %s, %s)", access.name,
                                              access.arguments, pixel->x, pixel->y));
  return fills
             ? value
             : pxw_writer_printf(writer, "%s ? %s : transparent()", is_inside(pixel, step), value);
}

static const char *reach(PxwWriter *writer, const PxwStep *step, PxwTerm term, const char *label)
{
  PxwTerms *terms = writer->flow->terms;
  if (pxw_term_is_fixed(terms, term))
    return pxw_writer_printf(writer, "%.0f", pxw_term_value(terms, term));
  /* Tiles are sized by this same bound, whatever the arithmetic does at run time. */
  PxwTerm bounded = pxw_term_clamp(terms, term, 0, pxw_term_facts(terms, term).high);
  return pxw_writer_int(writer, pxw_writer_name(writer, step, label), bounded);
}

/* Whether the step's grid is `width` wide by its node's own words, and not by a chance of sizes on
 * which a program's text should not depend. */
static gboolean works_across(const PxwFlow *flow, const PxwStep *step, PxwTerm width)
{
  gboolean pass = step->kind == PXW_STEP_PASS;
  const PxwExpr *stated = pass ? step->type->work_x : step->type->width;
  PxwTerm own = pass ? step->work_x : step->width;
  return (!stated || stated->kind == PXW_EXPR_NAME) &&
         (own == width ||
          pxw_assume(flow, pxw_term_binary(flow->terms, PXW_FORMULA_EQUAL, own, width)));
}

static const char *image(PxwPixel *pixel, const PxwStep *step, guint index)
{
  PxwWriter *writer = pixel->writer;
  const PxwStep *input = step->inputs[index];
  const char *width = input ? pxw_writer_width(writer, input) : "1",
             *height = input ? pxw_writer_height(writer, input) : "1";
  const char *reach_x = reach(writer, step, step->reach_x, "reach_x"),
             *reach_y = reach(writer, step, step->reach_y, "reach_y");
  const char *shape =
      pxw_writer_printf(writer, "x, y, %s, %s, %s, %s", width, height, reach_x, reach_y);
  if (index < PXW_MAX_TILED_INPUTS && step->tiled_inputs & 1U << index)
    return pxw_writer_printf(writer, "tile_image(%s, %s)", pxw_writer_tile(writer, input), shape);

  guint source;
  if (!g_ptr_array_find(writer->sources, input, &source)) {
    source = writer->sources->len;
    g_ptr_array_add(writer->sources, (gpointer)input);
  }
  /* A GPU's work-items also run a little way outside the picture. */
  gboolean same_width = !writer->gpu && input && works_across(writer->flow, step, input->width);
  return pxw_writer_printf(writer, "memory_image(&sources, %u, %s, %s)", source, shape,
                           same_width ? "true" : "false");
}

static const char *canvas(PxwWriter *writer, const PxwStep *step)
{
  const char *pixels = pxw_access_stored(writer, step).arguments;
  const char *width = pxw_writer_width(writer, step), *height = pxw_writer_height(writer, step);
  return pxw_writer_printf(writer, "canvas_at(%s, %s, %s, x, %s)", pixels, width, height,
                           works_across(writer->flow, step, step->width) ? "true" : "false");
}

const char *pxw_pixel_input(PxwPixel *pixel, const PxwStep *step, guint index)
{
  const PxwStep *input = step->inputs[index];
  if (pxw_step_reads_whole(step, index))
    return image(pixel, step, index);
  if (!input)
    return "white()";
  const char *value = pxw_pixel_get(pixel, input);
  if (pxw_kernel_loads(pixel->writer->kernel, input) ||
      pxw_steps_match_size(pixel->writer->flow, step, input))
    return value;
  return pxw_writer_printf(pixel->writer, "only_if(%s, %s)", is_inside(pixel, input), value);
}

const char *pxw_pixel_call(PxwPixel *pixel, const PxwStep *step, const char *tap)
{
  PxwWriter *writer = pixel->writer;
  const GArray *parameters = step->type->function->parameters;
  GPtrArray *arguments = pxw_arena_pointers(writer->arena);
  for (guint i = 0; i < parameters->len; i++) {
    const PxwCParameter *parameter = &g_array_index(parameters, PxwCParameter, i);
    int input = pxw_node_type_find_input(step->type, parameter->name);
    const char *argument = input >= 0 ? pxw_pixel_input(pixel, step, input)
                                      : pxw_node_argument(writer, step, parameter);
    if (!argument && g_str_equal(parameter->type, "Here"))
      argument = pxw_node_here(writer, step, pixel->x, pixel->y);
    else if (!argument && g_str_equal(parameter->type, "Canvas"))
      argument = canvas(writer, step);
    else if (!argument && g_str_equal(parameter->name, "phase"))
      argument = pxw_writer_phase(writer);
    else if (!argument)
      argument = g_str_equal(parameter->type, "Pixel") ? pxw_writer_name(writer, step, NULL) : tap;
    g_ptr_array_add(arguments, (gpointer)argument);
  }
  pxw_text_set_node(pixel->out, step->nodes->pdata[0]);
  return pxw_writer_printf(writer, "%s(%s)",
                           pxw_node_function_name(writer, step, step->type->function),
                           pxw_writer_join(writer, arguments));
}

const char *pxw_pixel_count_taps(PxwWriter *writer, const PxwStep *step)
{
  if (step->unrolled)
    return pxw_writer_printf(writer, "%.0f", pxw_term_value(writer->flow->terms, step->taps));
  return pxw_writer_int(writer, pxw_writer_name(writer, step, "taps"), step->taps);
}

/* The driver follows constants through point nodes by itself, but not through sums of taps. */
static const char *with_traits(PxwWriter *writer, const PxwStep *step, const char *value)
{
  if (step->kind == PXW_STEP_POINT && !step->taps)
    return value;
  if (step->traits & PXW_TRAIT_GRAY)
    value = pxw_writer_printf(writer, "known_gray(%s)", value);
  if (step->traits & PXW_TRAIT_OPAQUE && step->kind != PXW_STEP_MATRIX)
    value = pxw_writer_printf(writer, "known_opaque(%s)", value);
  return value;
}

static void write_taps(PxwPixel *pixel, const PxwStep *step, const char *name)
{
  PxwWriter *writer = pixel->writer;
  const char *call = pxw_pixel_call(pixel, step, "tap");
  pxw_text_line(pixel->out, "Pixel %s = transparent();", name);
  pxw_text_line(pixel->out, "%sfor (int tap = 0; tap < %s; tap++) {",
                step->unrolled ? "UNROLL " : "", pxw_pixel_count_taps(writer, step));
  pxw_text_line(pixel->out, "%s = %s;", name, call);
  pxw_text_line(pixel->out, "}");
  const char *known = with_traits(writer, step, name);
  if (known != name)
    pxw_text_line(pixel->out, "%s = %s;", name, known);
}

static const char *apply_matrix(PxwPixel *pixel, const PxwStep *step)
{
  PxwWriter *writer = pixel->writer;
  const char *input = pxw_pixel_get(pixel, step->inputs[0]);
  const char *matrix = pxw_writer_number(writer, "float", pxw_writer_name(writer, step, "matrix"),
                                         NULL, PXW_MATRIX_LENGTH);
  GPtrArray *names = pxw_arena_pointers(writer->arena);
  for (guint i = 0; i < step->folded->len; i++)
    g_ptr_array_add(names, (gpointer)((const PxwStep *)step->folded->pdata[i])->name);
  pxw_text_set_node(pixel->out, step->nodes->pdata[step->nodes->len - 1]);
  pxw_writer_comment(writer, pixel->out, "%s: folded into one matrix by set_up().",
                     pxw_writer_join(writer, names));
  return with_traits(writer, step,
                     pxw_writer_printf(writer, "apply_matrix(%s, %s)", input, matrix));
}

static const char *compute(PxwPixel *pixel, const PxwStep *step)
{
  PxwWriter *writer = pixel->writer;
  if (step->kind == PXW_STEP_MATRIX)
    return apply_matrix(pixel, step);
  if (step->type)
    return with_traits(writer, step, pxw_pixel_call(pixel, step, NULL));

  PxwAccess frame = pxw_access_frame(writer, step);
  const char *value = step->kind == PXW_STEP_INPUT ? load(pixel, step, frame)
                                                   : pxw_pixel_get(pixel, step->inputs[0]);
  pxw_text_set_node(pixel->out, step->nodes->pdata[0]);
  if (step->kind == PXW_STEP_INPUT)
    return value;
  return pxw_step_is_yuv(step)
             ? pxw_writer_printf(writer, "to_ycbcr(%s, %s)", frame.arguments, value)
             : pxw_access_before_store(writer, frame, value);
}

const char *pxw_pixel_get(PxwPixel *pixel, const PxwStep *step)
{
  PxwWriter *writer = pixel->writer;
  const char *name = pxw_writer_name(writer, step, NULL), *value;
  if (!g_hash_table_add(pixel->done, (gpointer)step))
    return name;

  const PxwStage *stage = pixel->stage ? pxw_kernel_find_stage(writer->kernel, step) : NULL;
  pxw_text_set_node(pixel->out, step->nodes->pdata[0]);
  if (stage && stage != pixel->stage) {
    value = pxw_writer_printf(writer, "tile_read(%s, x, y)", pxw_writer_tile(writer, step));
  } else if (!pxw_kernel_computes(writer->kernel, step)) {
    value = load(pixel, step, pxw_access_stored(writer, step));
  } else if (step->list) {
    value = pxw_write_list_pixel(pixel, step);
  } else if (step->taps) {
    write_taps(pixel, step, name);
    return name;
  } else {
    value = compute(pixel, step);
  }
  pxw_text_line(pixel->out, "const Pixel %s = %s;", name, value);
  return name;
}

void pxw_describe_stage(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  pxw_text_gap(out);
  pxw_text_set_node(out, stage->step->nodes->pdata[0]);
  if (stage->halo_x == 0 && stage->halo_y == 0)
    pxw_writer_comment(writer, out, "%s goes into a tile.", stage->step->name);
  else
    pxw_writer_comment(writer, out,
                       "%s goes into a tile, with %d more pixels to each side and %d above and "
                       "below for the steps after it.",
                       stage->step->name, stage->halo_x, stage->halo_y);
}

static void write_source(PxwWriter *writer, const PxwStep *step, guint number, PxwText *out)
{
  PxwPixel pixel = pxw_pixel_new(writer, NULL, out);
  pixel.domain = step;
  gboolean last = number + 1 == writer->sources->len;
  if (!last)
    pxw_text_line(out, "if (source == %u) {", number);
  const char *value = step ? pxw_pixel_get(&pixel, step) : "white()";
  pxw_text_line(out, "return %s;", value);
  pxw_text_set_node(out, NULL);
  if (!last)
    pxw_text_line(out, "}");
}

void pxw_write_sources(PxwWriter *writer, PxwText *out)
{
  PxwText *body = pxw_text_new(writer->arena);
  writer->in_sources = TRUE;
  for (guint i = 0; i < writer->sources->len; i++)
    write_source(writer, writer->sources->pdata[i], i, body);
  writer->in_sources = FALSE;

  if (writer->sources->len > 0) {
    pxw_text_line(out, "struct Sources {");
    for (guint i = 0; i < writer->source_fields->len; i++)
      pxw_text_line(out, "%s", (const char *)writer->source_fields->pdata[i]);
    pxw_text_line(out, "};");
    pxw_text_gap(out);
    pxw_writer_local(
        writer, "Sources", "sources",
        pxw_writer_printf(writer, "{%s}", pxw_writer_join(writer, writer->source_values)));
  } else if (writer->kernel->stages->len > 0) {
    pxw_text_line(body, "return transparent();");
    pxw_writer_comment(writer, out, "Not reached: every Image here is in a tile.");
  } else {
    return;
  }
  pxw_text_line(out, "INLINE Pixel read_source(const Sources *from, int source, int x, int y)");
  pxw_text_line(out, "{");
  pxw_text_append(out, body);
  pxw_text_line(out, "}");
  pxw_text_gap(out);
}
