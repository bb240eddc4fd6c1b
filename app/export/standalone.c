#include "export/standalone.h"

#include "export/c-text.h"
#include "export/plan-text.h"
#include "export/template.h"
#include "graph/literal.h"

#include <math.h>

static void list_frames(GString *summary, const char *heading, const PxwPlanFrame *frames,
                        int count)
{
  for (int i = 0; i < count; i++) {
    g_autofree char *name = pxw_c_comment_text(frames[i].name);
    g_string_append_printf(summary, "%s%s", i == 0 ? heading : ", ", name);
  }
}

static void list_param(GString *summary, const PxwPlanVariable *param, const PxwDocument *document)
{
  /* The entries of a list are called NAME[0] and so on. */
  g_autofree char *statement = g_strndup(param->name, strcspn(param->name, "["));
  const char *help = pxw_document_find(document, statement)->help;
  g_autofree char *name = pxw_c_comment_text(param->name);
  g_autofree char *value = pxw_format_number(param->value);
  g_string_append_printf(summary, "\nParam:   %s = %s", name, value);
  if (isfinite(param->low) && isfinite(param->high)) {
    g_autofree char *low = pxw_format_number(param->low), *high = pxw_format_number(param->high);
    g_string_append_printf(summary, ", from %s to %s", low, high);
  }
  g_autofree char *words = pxw_c_comment_text(help ? help : "");
  if (*words)
    g_string_append_printf(summary, " (%s)", words);
}

static char *summarize(const PxwGraph *graph, const char *title, const PxwVariantSet *set)
{
  const PxwPlan *plan =
      pxw_compiled_get_plan(g_array_index(set->variants, PxwExportVariant, 0).compiled);
  int n_numbers = (int)set->n_numbers, n_pictures = plan->n_outputs - n_numbers;
  g_autofree char *shown = pxw_c_comment_text(title);
  GString *summary = g_string_new(NULL);
  g_string_append_printf(summary, "Graph:   %s", shown);
  list_frames(summary, "\nInputs:  ", plan->frames, plan->n_inputs);
  list_frames(summary, "\nOutputs: ", plan->frames + plan->n_inputs, n_pictures);
  list_frames(summary, "\nNumbers: ", plan->frames + plan->n_inputs + n_pictures, n_numbers);
  for (int i = 0; i < plan->n_variables; i++)
    if (plan->variables[i].kind == PXW_VARIABLE_PARAM)
      list_param(summary, &plan->variables[i], pxw_graph_get_document(graph));
  return g_string_free(summary, FALSE);
}

gboolean pxw_standalone_pack(PxwGraph *graph, const char *title, int width, int height,
                             PxwParcel *parcel, GError **error)
{
  g_autoptr(PxwVariantSet) set = pxw_variant_set_new(graph, width ? width : PXW_DEFAULT_WIDTH,
                                                     height ? height : PXW_DEFAULT_HEIGHT, error);
  if (!set)
    return FALSE;
  g_autofree char *prefix = pxw_c_make_prefix(title), *summary = summarize(graph, title, set);
  pxw_template_pack(prefix, summary, parcel);
  pxw_plan_text_pack(set, prefix, parcel);
  return TRUE;
}
