/* What the passes work on: a flat list of steps, with no groups left, and later their kernels. */
#pragma once

#include "compiler/arena.h"
#include "compiler/compiler.h"
#include "compiler/terms.h"

typedef enum {
  PXW_STEP_INPUT,
  PXW_STEP_OUTPUT,
  PXW_STEP_POINT,  /* generators too */
  PXW_STEP_MATRIX, /* a run of affine point steps, folded */
  PXW_STEP_LIST,   /* very many point steps, run by a loop over a list of them */
  PXW_STEP_STENCIL,
  PXW_STEP_GATHER,
  PXW_STEP_REDUCTION, /* joins or counts the pixels of its input, by the tags of that step's node */
  PXW_STEP_PASS,
} PxwStepKind;

/* A parameter or a @let, with one term for a number and several for a list. */
typedef struct {
  const char *name;
  const PxwTerm *terms;
  guint n_terms;
  const char *text; /* of a choice */
  gboolean baked;   /* written into the program, where all others are data */
} PxwSetting;

/* Floats in a buffer of their own: a list or a file from the host, or else filled by NAME_entry().
 */
typedef struct {
  const char *name;
  PxwTerm length;
  const PxwSetting *list;
  GBytes *file; /* takes the place of the list's terms, of which there are none */
} PxwTable;

#define PXW_RING_CHANNELS 4

/* The earlier frames that a delay keeps, as floats. */
typedef struct {
  struct PxwStep *past; /* the input that reads it */
  int frames;
  int buffer; /* in the plan, or -1 */
} PxwRing;

#define PXW_MAX_TILED_INPUTS 32 /* the bits of `tiled_inputs` */

typedef struct PxwStep {
  PxwStepKind kind;
  guint index;             /* in the flow */
  const char *name;        /* "sharp/soft/down" inside groups */
  GPtrArray *nodes;        /* the top-level nodes that it does work for, its own first */
  const PxwNodeType *type; /* NULL unless the step calls one node's code */
  struct PxwStep **inputs; /* NULL where an optional one is absent */
  guint n_inputs;
  PxwTerm width, height;
  PxwTraits traits;
  gboolean keeps_opaque; /* its node's @opaque-if holds */

  PxwSetting *settings;
  guint n_settings;
  PxwTable *tables;
  guint n_tables;
  PxwTerm reach_x, reach_y;
  PxwTerm taps;      /* 0 unless the node has @taps */
  gboolean unrolled; /* its loops, and that over its taps, have fixed lengths and are unrolled */
  gboolean small_window; /* a stencil of so few pixels that a sort of them can be unrolled too */

  GPtrArray *measures;            /* the steps whose measurements its settings need */
  PxwTerm work_x, work_y, phases; /* of a pass */
  /* It lies in a group that states its reach, so its size and position are the group's affair. */
  gboolean enclosed;
  int group_reach; /* of the step that such a group gives */

  int frame; /* of an input or output: its place among the plan's frames */
  PxwFormat format;
  /* Of the last step that takes off a curve like the main input's: the picture before that. */
  struct PxwStep *coded;
  PxwScan woven;       /* of an output: as `scan` in PxwImageInfo */
  PxwRing *ring;       /* of an input or output that has this, and no frame */
  gboolean ends_round; /* of a `repeat` whose rounds are to share their kernels */
  GPtrArray *folded;   /* of a matrix or a list: its steps, in order */
  const struct PxwList *list;

  /* A pass sets this to have the step's readers read another; see pxw_flow_sweep(). */
  struct PxwStep *replacement;

  /* Decided by fusion. */
  gboolean stored;    /* written to device memory by a kernel that ends with it */
  guint tiled_inputs; /* a bit for each Image input that is read from a tile */
  int buffer;         /* where it is stored */
} PxwStep;

/* A picture that a kernel keeps in a tile, so that each pixel is computed once and read often. */
typedef struct {
  PxwStep *step;      /* NULL for a kernel's last stage, which writes to memory and has no tile */
  int halo_x, halo_y; /* how far beyond the kernel's own pixels it is needed */
  int lag;            /* the oldest row still read is this far above the row being written */
  gboolean reads_down, reads_across; /* which way the stencils that fill it look */
  gboolean gathers, loops;           /* a step in it is a gather; keeps a loop */
  gboolean heavy;                    /* it is a point step with long chains of arithmetic */
} PxwStage;

typedef struct {
  const PxwStep *sized; /* has the size of the grid that it works through */
  GPtrArray *sinks;     /* the steps that it writes: outputs, or one stored step */
  GPtrArray *steps;     /* those that it computes, in order */
  GPtrArray *stages;    /* of PxwStage: those with tiles, each after all that it reads */
  PxwStage last;
  const char *reason;
  double code;                 /* roughly, its instructions for one pixel */
  int tile_width, tile_height; /* the pixels of one work-group; a width of 0 is whole rows */
  int group_size;
  PxwTable totals; /* of a reduction: where the work-groups leave their results */
} PxwKernel;

typedef struct {
  PxwArena *arena;
  PxwGraph *graph;
  const PxwCompileOptions *options;
  PxwTerms *terms;
  int lead_in;            /* as in PxwImageInfo */
  int enclosures;         /* while expanding: how many groups that state their reach are open */
  int open_nodes;         /* while expanding: above 0, lengths are reduced; see reduction.h */
  gboolean counts_pixels; /* a node cannot be reduced */
  GPtrArray *steps;       /* each after its inputs; the outputs come last, in the order asked for */
  GPtrArray *kernels;     /* in the order they run */
  GArray *variables, *guards; /* as in the plan; see open.h */
  GHashTable *guarded;        /* the guards' terms */
} PxwFlow;

PxwFlow *pxw_flow_new(PxwGraph *graph, const PxwCompileOptions *options);
void pxw_flow_free(PxwFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwFlow, pxw_flow_free)

/* `node` is the top-level node that the step belongs to. */
PxwStep *pxw_flow_add_step(PxwFlow *flow, PxwStepKind kind, const char *name, const char *node,
                           guint n_inputs);
PxwStep *pxw_flow_get_output(const PxwFlow *flow, guint output);
PxwStep *pxw_step_resolve(PxwStep *step);
/* Points the inputs and measures of `step` past any steps that have been replaced. */
void pxw_step_follow_replacements(PxwStep *step);
/* Does that for all steps, and drops those that no output needs. */
void pxw_flow_sweep(PxwFlow *flow);
/* How many times each step is read or measured, by index. */
guint *pxw_flow_count_readers(const PxwFlow *flow);

/* The kernel's stage for `step`, or NULL. */
PxwStage *pxw_kernel_find_stage(const PxwKernel *kernel, const PxwStep *step);
/* Whether `step` has the size of the kernel's own pixels. Unfused kernels must serve any graph, so
 * for them this goes by the node's type and not by the sizes at hand. */
gboolean pxw_kernel_matches_size(const PxwFlow *flow, const PxwKernel *kernel, const PxwStep *step);

/* Notes that `step` now also does the work of `other`. */
void pxw_step_adopt_nodes(PxwStep *step, const PxwStep *other);
const PxwSetting *pxw_step_find_setting(const PxwStep *step, const char *name);
const PxwTable *pxw_step_find_table(const PxwStep *step, const char *name);
gboolean pxw_step_is_pointwise(const PxwStep *step);
/* Whether a library goes on to work on its stored pixels. */
gboolean pxw_step_has_host_pass(const PxwStep *step);
gboolean pxw_step_is_yuv(const PxwStep *step);
gboolean pxw_step_reads_whole(const PxwStep *step, guint input);
/* How many it takes to hold the step's pixels: 1 gray, 2 gray and alpha, 3 RGB, 4 RGBA. */
int pxw_step_count_channels(const PxwStep *step);
gboolean pxw_step_has_steady_size(const PxwFlow *flow, const PxwStep *step);
/* In every frame. */
gboolean pxw_steps_match_size(const PxwFlow *flow, const PxwStep *a, const PxwStep *b);
double pxw_step_count_pixels(const PxwFlow *flow, const PxwStep *step);
/* The pixels within a stencil's reach, in the first frame. */
double pxw_step_count_window(const PxwFlow *flow, const PxwStep *step);

void pxw_flow_dump(const PxwFlow *flow, const char *pass, GString *out);
