/* The set-up kernel: folded matrices, tables and measured parameters, made on the device. */
#include "compiler/emit.h"

#include "compiler/emit-measured.h"
#include "compiler/emit-nodes.h"
#include "compiler/emit-pixel.h"

int pxw_setup_group_size(const PxwTarget *target)
{
  return target->gpu_shape ? MIN(64, target->max_group_size) : 1;
}

int pxw_setup_count_groups(const PxwTarget *target)
{
  return target->gpu_shape ? 64 : 8;
}

static int count_workers(const PxwWriter *writer)
{
  return pxw_setup_group_size(writer->target) * pxw_setup_count_groups(writer->target);
}

static void write_measured_numbers(PxwWriter *writer, PxwText *out)
{
  pxw_text_line(out, "if (worker == 0) {");
  for (guint i = 0; i < writer->measured->len; i++) {
    guint offset = g_array_index(writer->measured, guint, i);
    const char *value = pxw_write_measured(writer, g_array_index(writer->numbers, PxwTerm, offset));
    pxw_text_line(out, "%s[%u] = %s;", pxw_writer_numbers(writer), offset, value);
  }
  pxw_text_line(out, "}");
}

static void clear_counts(PxwWriter *writer, PxwText *out)
{
  const char *length = pxw_writer_int(writer, "entries", writer->kernel->totals.length);
  pxw_text_gap(out);
  pxw_text_line(out, "ROLLED for (int i = worker; i < %s; i += %d) {", length,
                count_workers(writer));
  pxw_text_line(out, "%s[i] = 0;", pxw_writer_totals(writer, "uint"));
  pxw_text_line(out, "}");
  writer->setup_every_frame = TRUE;
}

static void write_matrix(PxwWriter *writer, const PxwStep *step, PxwText *out)
{
  pxw_text_gap(out);
  pxw_text_set_node(out, NULL);
  pxw_text_line(out, "if (worker == 0) {");
  pxw_text_line(out, "Pixel probed[4];");
  pxw_text_line(out, "ROLLED for (int i = 0; i < 4; i++) {");

  /* The run's input stands for the probe. */
  PxwPixel pixel = pxw_pixel_new(writer, NULL, out);
  const PxwStep *probe = step->inputs[0];
  const char *value = pxw_writer_name(writer, probe, NULL);
  g_hash_table_add(pixel.done, (gpointer)probe);
  pxw_text_line(out, "const Pixel %s = probe_color(i);", value);
  for (guint i = 0; i < step->folded->len; i++)
    value = pxw_pixel_get(&pixel, step->folded->pdata[i]);

  pxw_text_set_node(out, NULL);
  pxw_text_line(out, "probed[i] = %s;", value);
  pxw_text_line(out, "}");
  guint offset =
      pxw_writer_offset(writer, pxw_writer_name(writer, step, "matrix"), NULL, PXW_MATRIX_LENGTH);
  pxw_text_line(out, "write_matrix(%s + %u, probed);", pxw_writer_numbers(writer), offset);
  pxw_text_line(out, "}");
}

static void write_table(PxwWriter *writer, const PxwStep *step, const PxwTable *table, PxwText *out)
{
  const PxwCDeclaration *function =
      pxw_c_source_find(step->type->code, pxw_writer_printf(writer, "%s_entry", table->name));
  GPtrArray *arguments = pxw_arena_pointers(writer->arena);
  g_ptr_array_add(arguments, (gpointer) "i");
  for (guint i = 1; i < function->parameters->len; i++) {
    const char *argument =
        pxw_node_argument(writer, step, &g_array_index(function->parameters, PxwCParameter, i));
    g_ptr_array_add(arguments,
                    (gpointer)(argument ? argument : pxw_node_here(writer, step, "0", "0")));
  }

  pxw_text_gap(out);
  pxw_text_set_node(out, step->nodes->pdata[0]);
  pxw_text_line(out, "ROLLED for (int i = worker; i < %s.length; i += %d) {",
                pxw_writer_table(writer, step, table), count_workers(writer));
  pxw_text_line(out, "%s[i] = %s(%s);", pxw_writer_table_values(writer, step, table),
                pxw_node_function_name(writer, step, function), pxw_writer_join(writer, arguments));
  pxw_text_line(out, "}");
}

void pxw_emit_setup(PxwWriter *writer, PxwText *body)
{
  const GPtrArray *steps = writer->kernel->steps;
  if (writer->measured->len > 0)
    write_measured_numbers(writer, body);
  if (writer->kernel->totals.name && writer->kernel->sized->type->bins)
    clear_counts(writer, body);
  for (guint i = 0; i < steps->len; i++) {
    const PxwStep *step = steps->pdata[i];
    if (step->kind == PXW_STEP_MATRIX)
      write_matrix(writer, step, body);
    for (guint k = 0; k < step->n_tables; k++)
      if (!step->tables[k].list)
        write_table(writer, step, &step->tables[k], body);
  }
}
