#include "compiler/compiler.h"

#include "compiler/assemble.h"
#include "compiler/device-limits.h"
#include "compiler/frame-steps.h"
#include "compiler/passes.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

/* Told that a device takes only so many bytes of arguments, fusion joins next to nothing. */
#define FEWEST_ARGUMENT_BYTES 32

struct PxwCompiled {
  PxwArena *arena;
  PxwPlan plan;
  GPtrArray *kernels;
  PxwImageInfo *outputs;
  gboolean fused;
};

static const struct {
  const char *name;
  void (*run)(PxwFlow *flow);
  gboolean optimizes; /* left out of unfused plans, whose kernels must serve any graph */
} passes[] = {
    {"infer-traits", pxw_infer_traits, TRUE}, {"merge-duplicates", pxw_merge_duplicates, TRUE},
    {"fold-affine", pxw_fold_affine, TRUE},   {"specialize", pxw_specialize, FALSE},
    {"make-lists", pxw_make_lists, TRUE},     {"fuse", pxw_fuse, FALSE},
};

/* Of a flow that has just been expanded for fusion. */
static void describe_shapes(const PxwFlow *flow, PxwImageInfo *infos)
{
  const int *reach = pxw_find_row_reach(flow);
  for (guint i = 0; i < flow->options->n_outputs; i++) {
    const PxwStep *step = pxw_flow_get_output(flow, i);
    infos[i] = (PxwImageInfo){
        .width = (int)pxw_term_value(flow->terms, step->width),
        .height = (int)pxw_term_value(flow->terms, step->height),
        .row_reach = reach[step->index],
        .lead_in = flow->lead_in,
        .scalable = !flow->counts_pixels && flow->lead_in == 0,
        .turned = pxw_step_is_turned(flow, step),
        .scan = step->woven,
    };
  }
}

static void describe_traits(const PxwFlow *flow, PxwImageInfo *infos)
{
  for (guint i = 0; i < flow->options->n_outputs; i++) {
    PxwTraits traits = pxw_flow_get_output(flow, i)->traits;
    infos[i].opaque = (traits & PXW_TRAIT_OPAQUE) != 0;
    infos[i].gray = (traits & PXW_TRAIT_GRAY) != 0;
  }
}

gboolean pxw_compile_describe(PxwGraph *graph, const PxwCompileOptions *options,
                              PxwImageInfo *infos, GError **error)
{
  PxwCompileOptions fused = *options;
  fused.no_fuse = FALSE;
  g_autoptr(PxwFlow) flow = pxw_flow_new(graph, &fused);
  if (!pxw_expand(flow, error))
    return FALSE;
  describe_shapes(flow, infos);
  pxw_infer_traits(flow);
  describe_traits(flow, infos);
  return TRUE;
}

static PxwCompiled *run_passes(PxwGraph *graph, const PxwCompileOptions *options, GError **error)
{
  g_autoptr(PxwCompiled) compiled = g_atomic_rc_box_new0(PxwCompiled);
  compiled->arena = pxw_arena_new();
  compiled->fused = !options->no_fuse;
  compiled->kernels = pxw_arena_pointers(compiled->arena);
  compiled->outputs = pxw_arena_alloc(compiled->arena, PxwImageInfo, options->n_outputs);

  /* The outputs are described as the fused plan makes them, which an unfused flow cannot tell. */
  if (!compiled->fused && !pxw_compile_describe(graph, options, compiled->outputs, error))
    return NULL;
  g_autoptr(PxwFlow) flow = pxw_flow_new(graph, options);
  if (!pxw_expand(flow, error))
    return NULL;
  if (compiled->fused)
    describe_shapes(flow, compiled->outputs);
  if (options->dump)
    pxw_flow_dump(flow, "expand", options->dump);
  for (guint i = 0; i < G_N_ELEMENTS(passes); i++) {
    if (passes[i].optimizes && options->no_fuse)
      continue;
    passes[i].run(flow);
    if (options->dump)
      pxw_flow_dump(flow, passes[i].name, options->dump);
  }
  if (compiled->fused)
    describe_traits(flow, compiled->outputs);
  compiled->plan = pxw_assemble(flow, compiled->arena, compiled->kernels);
  return g_steal_pointer(&compiled);
}

/* Fusion only estimates a kernel's arguments. Where it was wrong, it is told to allow fewer. */
PxwCompiled *pxw_compile(PxwGraph *graph, const PxwCompileOptions *options, GError **error)
{
  if (!pxw_target_check(&options->target, error))
    return NULL;
  gsize allowed = pxw_target_get_argument_bytes(&options->target);
  PxwCompileOptions trial = *options;
  gsize dumped = options->dump ? options->dump->len : 0;
  for (trial.target.argument_bytes = MIN(allowed, PXW_USUAL_ARGUMENT_BYTES);;
       trial.target.argument_bytes /= 2) {
    if (options->dump)
      g_string_truncate(options->dump, dumped);
    g_autoptr(PxwCompiled) compiled = run_passes(graph, &trial, error);
    const PxwPlanLaunch *launch =
        compiled ? pxw_find_overloaded_launch(&compiled->plan, &options->target) : NULL;
    if (!launch)
      return g_steal_pointer(&compiled);
    if (options->no_fuse || trial.target.argument_bytes <= FEWEST_ARGUMENT_BYTES) {
      const PxwKernelInfo *kernel = compiled->kernels->pdata[launch->kernel];
      g_autofree char *nodes = g_strjoinv("', '", kernel->nodes);
      g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE,
                  _("The kernel of '%s' needs more than the %u bytes of arguments that the device "
                    "takes. Give it fewer inputs and tables, or choose another device."),
                  nodes, (guint)allowed);
      return NULL;
    }
  }
}

PxwCompiled *pxw_compiled_ref(PxwCompiled *compiled)
{
  return g_atomic_rc_box_acquire(compiled);
}

static void clear_compiled(gpointer data)
{
  pxw_arena_free(((PxwCompiled *)data)->arena);
}

void pxw_compiled_unref(PxwCompiled *compiled)
{
  g_atomic_rc_box_release_full(compiled, clear_compiled);
}

const PxwPlan *pxw_compiled_get_plan(const PxwCompiled *compiled)
{
  return &compiled->plan;
}

gboolean pxw_compiled_is_fused(const PxwCompiled *compiled)
{
  return compiled->fused;
}

const GPtrArray *pxw_compiled_get_kernels(const PxwCompiled *compiled)
{
  return compiled->kernels;
}

PxwImageInfo pxw_compiled_get_output(const PxwCompiled *compiled, guint output)
{
  return compiled->outputs[output];
}
