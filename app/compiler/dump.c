/* A flow as text, for `explain --dump`. */
#include "compiler/flow.h"

static void dump_setting(const PxwFlow *flow, const PxwSetting *setting, GString *out)
{
  g_string_append_printf(out, " %s=", setting->name);
  for (guint i = 0; i < setting->n_terms; i++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    PxwTermFacts facts = pxw_term_facts(flow->terms, setting->terms[i]);
    g_ascii_formatd(number, sizeof number, "%g", facts.value);
    g_string_append_printf(out, "%s%s", i ? "," : "",
                           facts.measured ? "(measured)"
                           : facts.timed  ? "(timed)"
                                          : number);
  }
}

static void dump_step(const PxwFlow *flow, const PxwStep *step, GString *out)
{
  static const char *const kinds[] = {[PXW_STEP_INPUT] = "input",
                                      [PXW_STEP_OUTPUT] = "output",
                                      [PXW_STEP_MATRIX] = "matrix",
                                      [PXW_STEP_LIST] = "list",
                                      [PXW_STEP_REDUCTION] = "reduction"};
  const char *what = step->type ? step->type->name : kinds[step->kind];
  g_string_append_printf(out, "  %s = %s(", step->name, what);
  for (guint i = 0; i < step->n_inputs; i++)
    g_string_append_printf(out, "%s%s", i ? ", " : "",
                           step->inputs[i] ? step->inputs[i]->name : "none");
  g_string_append_c(out, ')');
  for (guint i = 0; i < step->n_settings; i++)
    dump_setting(flow, &step->settings[i], out);
  for (guint i = 0; step->folded && i < step->folded->len; i++)
    g_string_append_printf(out, "%s%s", i ? ", " : " of ",
                           ((PxwStep *)step->folded->pdata[i])->name);
  g_string_append_printf(
      out, "  # %.0fx%.0f%s%s%s\n", pxw_term_value(flow->terms, step->width),
      pxw_term_value(flow->terms, step->height), step->traits & PXW_TRAIT_OPAQUE ? " opaque" : "",
      step->traits & PXW_TRAIT_GRAY ? " gray" : "", step->stored ? " stored" : "");
}

static void dump_kernel(const PxwKernel *kernel, guint number, GString *out)
{
  g_string_append_printf(out, "  kernel %u, %dx%d:", number, kernel->tile_width,
                         kernel->tile_height);
  for (guint i = 0; i < kernel->steps->len; i++)
    g_string_append_printf(out, " %s", ((PxwStep *)kernel->steps->pdata[i])->name);
  g_string_append_c(out, '\n');
  for (guint i = 0; i < kernel->stages->len; i++) {
    const PxwStage *stage = kernel->stages->pdata[i];
    g_string_append_printf(out, "    tile of %s, halo %d, %d\n", stage->step->name, stage->halo_x,
                           stage->halo_y);
  }
}

void pxw_flow_dump(const PxwFlow *flow, const char *pass, GString *out)
{
  g_string_append_printf(out, "after %s:\n", pass);
  for (guint i = 0; i < flow->steps->len; i++)
    dump_step(flow, flow->steps->pdata[i], out);
  for (guint i = 0; i < flow->kernels->len; i++)
    dump_kernel(flow->kernels->pdata[i], i + 1, out);
}
