#include "compiler/emit.h"

#include "compiler/emit-nodes.h"
#include "compiler/emit-pixel.h"
#include "compiler/library.h"

#include <glib/gi18n-lib.h>

static void write_entry(PxwWriter *writer, const char *name, int group_size,
                        const PxwFunction *function, PxwText *out)
{
  pxw_text_line(out, "kernel __attribute__((reqd_work_group_size(%d, 1, 1)))", group_size);
  pxw_text_line(out, "void %s(%s)", name, pxw_writer_join(writer, function->parameters));
  pxw_text_line(out, "{");
}

/* PoCL compiles three copies of a kernel, so on a CPU the kernel only calls the real function. */
static void write_function(PxwWriter *writer, const char *name, int group_size,
                           const PxwFunction *function, const PxwText *head, const PxwText *body,
                           PxwText *out)
{
  if (writer->gpu) {
    write_entry(writer, name, group_size, function, out);
  } else {
    pxw_text_line(out, "__attribute__((noinline))");
    pxw_text_line(out, "void %s_part(int group_x, int group_y, %s)", name,
                  pxw_writer_join(writer, function->parameters));
    pxw_text_line(out, "{");
  }
  pxw_text_append(out, head);
  pxw_text_gap(out);
  pxw_text_append(out, function->locals);
  pxw_text_gap(out);
  pxw_text_append(out, body);
  pxw_text_line(out, "}");
  pxw_text_gap(out);
  if (!writer->gpu) {
    write_entry(writer, name, group_size, function, out);
    pxw_text_line(out, "%s_part(get_group_id(0), get_group_id(1), %s);", name,
                  pxw_writer_join(writer, function->names));
    pxw_text_line(out, "}");
    pxw_text_gap(out);
  }
}

static void write_setup(PxwWriter *writer, PxwText *out)
{
  PxwText *head = pxw_text_new(writer->arena), *body = pxw_text_new(writer->arena);
  writer->function = &writer->setup;
  pxw_emit_setup(writer, body);
  if (!pxw_text_is_empty(body)) {
    pxw_text_line(head, "if (!%s) {",
                  pxw_writer_int(writer, "enabled", pxw_term_constant(writer->flow->terms, 1)));
    pxw_text_line(head, "return;");
    pxw_text_line(head, "}");
    pxw_text_line(head, "const int worker = %s;", writer->gpu ? "get_global_id(0)" : "group_x");
    pxw_writer_comment(
        writer, out,
        "Work that is the same for every pixel. It runs only when a parameter has changed.");
    write_function(writer, PXW_SETUP_ENTRY, pxw_setup_group_size(writer->target), &writer->setup,
                   head, body, out);
  }
  writer->function = &writer->main;
}

static void write_finish(PxwWriter *writer, PxwText *out)
{
  PxwText *head = pxw_text_new(writer->arena), *body = pxw_text_new(writer->arena);
  writer->function = &writer->finish;
  pxw_emit_finish(writer, head, body);
  pxw_writer_comment(writer, out, "Turns what the work-groups left into the result.");
  write_function(writer, PXW_FINISH_ENTRY, writer->kernel->group_size, &writer->finish, head, body,
                 out);
  writer->function = &writer->main;
}

char *pxw_emit_program(PxwWriter *writer, GPtrArray *line_nodes)
{
  PxwArena *arena = writer->arena;
  PxwText *macros = pxw_text_new(arena), *head = pxw_text_new(arena), *body = pxw_text_new(arena);
  PxwText *entries = pxw_text_new(arena), *own = pxw_text_new(arena), *all = pxw_text_new(arena);

  /* Back to front: what is used decides what is declared before it. */
  const PxwStep *sink = writer->kernel->sinks->pdata[0];
  pxw_writer_width(writer, writer->kernel->sized);
  pxw_writer_height(writer, writer->kernel->sized);
  if (sink->kind == PXW_STEP_PASS)
    pxw_emit_pass_loops(writer, macros, head, body);
  else
    (writer->gpu ? pxw_emit_gpu_loops : pxw_emit_cpu_loops)(writer, macros, head, body);
  pxw_write_sources(writer, entries);
  write_setup(writer, entries);
  g_autofree char *shape = pxw_describe_shape(writer->flow, writer->kernel, FALSE);
  pxw_writer_comment(writer, entries, "%s", shape);
  write_function(writer, PXW_MAIN_ENTRY, writer->kernel->group_size, &writer->main, head, body,
                 entries);
  if (sink->kind == PXW_STEP_REDUCTION)
    write_finish(writer, entries);
  pxw_write_node_code(writer, own);
  pxw_text_append(own, entries);

  pxw_writer_comment(
      writer, all,
      "Written by Pixweld: helpers, then the code of each node, and last the kernel, %s().",
      PXW_MAIN_ENTRY);
  pxw_text_gap(all);
  pxw_text_append(all, macros);
  pxw_text_gap(all);
  g_autofree char *code = pxw_text_render(own, NULL);
  pxw_library_write(writer->gpu, code, all);
  pxw_text_append(all, own);
  return pxw_text_render(all, line_nodes);
}

static const char *word(const char *message, gboolean translated) G_GNUC_FORMAT(1);
static const char *word(const char *message, gboolean translated)
{
  return translated ? _(message) : message;
}

char *pxw_describe_shape(const PxwFlow *flow, const PxwKernel *kernel, gboolean translated)
{
  if (((const PxwStep *)kernel->sinks->pdata[0])->kind == PXW_STEP_PASS)
    return g_strdup_printf(
        word(N_("A work-group runs %d of the jobs that the node divides its work into."),
             translated),
        kernel->tile_width);
  if (flow->options->target.gpu_shape && kernel->stages->len > 0)
    return g_strdup_printf(
        word(N_("A work-group of %d work-items makes %dx%d pixels, sharing what they "
                "have in common through tiles in local memory."),
             translated),
        kernel->group_size, kernel->tile_width, kernel->tile_height);
  if (flow->options->target.gpu_shape)
    return g_strdup_printf(
        word(N_("A work-group of %d work-items makes %dx%d pixels, each work-item a few of them."),
             translated),
        kernel->group_size, kernel->tile_width, kernel->tile_height);
  if (kernel->stages->len > 0)
    return g_strdup_printf(
        word(N_("A work-item makes a strip of %dx%d pixels, row by row, with vector "
                "instructions; the rows between steps stay in the cache."),
             translated),
        kernel->tile_width, kernel->tile_height);
  return g_strdup_printf(
      word(N_("A work-item makes %d whole rows, many pixels at a time with vector instructions."),
           translated),
      kernel->tile_height);
}
