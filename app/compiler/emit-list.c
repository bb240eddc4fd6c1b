#include "compiler/emit-list.h"

#include "compiler/emit-nodes.h"
#include "compiler/list.h"
#include "compiler/tiling.h"

/* The loop being written. */
typedef struct {
  PxwWriter *writer;
  const PxwStep *step;
  PxwText *out;
  const char *x, *y;
  const char *row_loop; /* NULL when the code is for one pixel */
} Loop;

static const char *read_register(const Loop *self, const char *number)
{
  const char *registers = pxw_writer_name(self->writer, self->step, "registers");
  return self->row_loop ? pxw_writer_printf(self->writer, "tile_read(%s, x, %s)", registers, number)
                        : pxw_writer_printf(self->writer, "%s[%s]", registers, number);
}

static void write_register(const Loop *self, const char *number, const char *value)
{
  const char *registers = pxw_writer_name(self->writer, self->step, "registers");
  if (self->row_loop)
    pxw_text_line(self->out, "tile_write(%s, x, %s, %s);", registers, number, value);
  else
    pxw_text_line(self->out, "%s[%s] = %s;", registers, number, value);
}

/* Declares a setting from the entry, starting at `*field`, and returns its variable. */
static const char *take_setting(const Loop *self, const PxwStep *form, const PxwSetting *setting,
                                guint *field)
{
  PxwWriter *writer = self->writer;
  const char *name = pxw_writer_argument_name(writer, form, setting->name);
  GPtrArray *reads = pxw_arena_pointers(writer->arena);
  for (guint i = 0; i < setting->n_terms; i++)
    g_ptr_array_add(reads, (gpointer)pxw_writer_printf(writer, "at[%u]", (*field)++));
  const char *values = pxw_writer_join(writer, reads);

  const GArray *parameters = form->type->function->parameters;
  for (guint i = 0; i < parameters->len; i++) {
    const PxwCParameter *parameter = &g_array_index(parameters, PxwCParameter, i);
    if (!g_str_equal(parameter->name, setting->name))
      continue;
    if (parameter->array_length)
      pxw_text_line(self->out, "const float %s[%u] = {%s};", name, parameter->array_length, values);
    else
      pxw_text_line(self->out, "const %s %s = %s(%s);", parameter->type, name,
                    reads->len > 1 ? "rgba" : "", values);
  }
  return name;
}

/* Declares what the entry holds, and returns the C for each argument by its name. */
static GHashTable *take_fields(const Loop *self, const PxwStep *form, guint *field)
{
  PxwWriter *writer = self->writer;
  GHashTable *arguments = pxw_arena_dictionary(writer->arena);
  for (guint i = 0; i < form->n_inputs; i++) {
    const char *input = g_array_index(form->type->inputs, PxwInput, i).name, *value = "white()";
    if (form->inputs[i]) {
      const char *number = pxw_writer_argument_name(writer, form, input);
      pxw_text_line(self->out, "const int %s = (int)at[%u];", number, (*field)++);
      value = read_register(self, number);
    }
    g_hash_table_insert(arguments, (gpointer)input, (gpointer)value);
  }
  for (guint i = 0; i < form->n_settings; i++)
    if (!form->settings[i].baked)
      g_hash_table_insert(arguments, (gpointer)form->settings[i].name,
                          (gpointer)take_setting(self, form, &form->settings[i], field));
  return arguments;
}

static void write_form(const Loop *self, const PxwStep *form, guint number)
{
  PxwWriter *writer = self->writer;
  guint field = 2;
  pxw_text_set_node(self->out, form->nodes->pdata[0]);
  pxw_text_line(self->out, "case %u: {", number);
  GHashTable *known = take_fields(self, form, &field);

  const GArray *parameters = form->type->function->parameters;
  GPtrArray *arguments = pxw_arena_pointers(writer->arena);
  for (guint i = 0; i < parameters->len; i++) {
    const PxwCParameter *parameter = &g_array_index(parameters, PxwCParameter, i);
    const char *argument = g_hash_table_lookup(known, parameter->name);
    if (!argument)
      argument = pxw_node_argument(writer, form, parameter);
    g_ptr_array_add(
        arguments, (gpointer)(argument ? argument : pxw_node_here(writer, form, self->x, self->y)));
  }
  if (self->row_loop)
    pxw_text_line(self->out, "%s", self->row_loop);
  write_register(self, "into",
                 pxw_writer_printf(writer, "%s(%s)",
                                   pxw_node_function_name(writer, form, form->type->function),
                                   pxw_writer_join(writer, arguments)));
  if (self->row_loop)
    pxw_text_line(self->out, "}");
  pxw_text_line(self->out, "at += %u;", field);
  pxw_text_line(self->out, "break;");
  pxw_text_line(self->out, "}");
}

static void write_inputs(const Loop *self, PxwPixel *pixel)
{
  for (guint i = 0; i < self->step->n_inputs; i++)
    write_register(self, pxw_writer_printf(self->writer, "%u", i),
                   pxw_pixel_input(pixel, self->step, i));
}

/* Returns the result. */
static const char *write_entries(const Loop *self)
{
  PxwWriter *writer = self->writer;
  const PxwStep *step = self->step;
  const char *table = pxw_writer_table(writer, step, &step->tables[0]);
  pxw_text_set_node(self->out, NULL);
  pxw_writer_comment(
      writer, self->out,
      "%u steps would be slow to build as straight code, so they are a list in device memory.",
      step->folded->len);
  pxw_text_line(self->out,
                "for (global const float *at = %s.values; at < %s.values + %s.length;) {", table,
                table, table);
  pxw_text_line(self->out, "const int into = (int)at[1];");
  pxw_text_line(self->out, "switch ((int)at[0]) {");
  for (guint i = 0; i < step->list->forms->len; i++)
    write_form(self, step->list->forms->pdata[i], i);
  pxw_text_set_node(self->out, NULL);
  pxw_text_line(self->out, "}");
  pxw_text_line(self->out, "}");
  return read_register(self,
                       pxw_writer_int(writer, pxw_writer_name(writer, step, "result"),
                                      pxw_term_constant(writer->flow->terms, step->list->result)));
}

const char *pxw_write_list_pixel(PxwPixel *pixel, const PxwStep *step)
{
  Loop self = {pixel->writer, step, pixel->out, pixel->x, pixel->y};
  pxw_text_line(self.out, "Pixel %s[%d];", pxw_writer_name(self.writer, step, "registers"),
                step->list->n_registers);
  write_inputs(&self, pixel);
  return write_entries(&self);
}

void pxw_write_list_row(PxwWriter *writer, const PxwStage *stage, PxwText *out)
{
  const PxwStep *step = stage->step;
  const char *tile = pxw_writer_tile(writer, step),
             *rows = pxw_writer_name(writer, step, "register_rows");
  Loop self = {
      writer,
      step,
      out,
      "x",
      "y",
      pxw_writer_printf(writer, "VECTORIZED for (int x = %s.from; x < %s.to; x++) {", tile, tile)};
  int pitch = pxw_stage_columns(writer->target, writer->kernel, stage),
      count = step->list->n_registers;
  pxw_text_line(out, "float %s[4 * %d * %d] __attribute__((aligned(64)));", rows, pitch, count);
  pxw_text_line(out, "const Tile %s = ring(%s, 4, %d, %d, %s.left, %s.to, width, height);",
                pxw_writer_name(writer, step, "registers"), rows, pitch, count, tile, tile);

  PxwPixel pixel = pxw_pixel_new(writer, stage, out);
  pxw_text_line(out, "%s", self.row_loop);
  write_inputs(&self, &pixel);
  pxw_text_line(out, "}");
  const char *result = write_entries(&self);
  pxw_text_line(out, "%s", self.row_loop);
  pxw_text_line(out, "tile_write(%s, x, y, %s);", tile, result);
  pxw_text_line(out, "}");
}
