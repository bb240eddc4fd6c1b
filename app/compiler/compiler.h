/* Turns a graph into a plan. Pure: no OpenCL call, no file access, safe on any thread.
 *
 * Compiling is cheap and is simply done again after any edit or change of input. Numbers and node
 * names are no part of a program's text, so such edits lead to programs that are already built. */
#pragma once

#include "catalog/graph.h"
#include "executor/plan.h"

/* What every OpenCL device takes, unless it is an embedded one. */
#define PXW_USUAL_ARGUMENT_BYTES 1024

/* The size of pictures that nothing else gives one. */
#define PXW_DEFAULT_WIDTH 1920
#define PXW_DEFAULT_HEIGHT 1080

/* What the compiler needs to know of a device. */
typedef struct {
  gboolean gpu_shape;   /* many small work-items and tiles, not a vector loop per strip of rows */
  int max_group_size;   /* work-items */
  gsize local_memory;   /* bytes */
  int vector_lanes;     /* floats in a native vector */
  gsize argument_bytes; /* of one kernel; 0 means PXW_USUAL_ARGUMENT_BYTES */
} PxwTarget;

typedef struct {
  const char *node; /* an `input` node */
  PxwFormat format;
  int width, height; /* as stored */
} PxwCompileInput;

typedef struct {
  const char *node; /* any top-level node that gives an image, or "NODE.PORT" */
  PxwFormat format;
} PxwCompileOutput;

#define PXW_MAX_FINISH_VALUES 4

/* A built-in node with one input, which a picture passes on its way out of the graph. */
typedef struct {
  const char *type; /* a static or interned string; NULL for none */
  guint n_values;   /* of its first parameters; the others have their defaults */
  double values[PXW_MAX_FINISH_VALUES];
} PxwFinish;

/* Whether input sizes and `param`s are variables of the plan, for where no compiler is at hand. The
 * sizes and values that it is compiled with then only guide the choice of kernels. */
typedef enum {
  PXW_OPEN_NOT,
  /* The kernels of a closed plan. Guards stand for what they take for granted, such as a reach. */
  PXW_OPEN_FAST,
  /* Slower where that lets it serve more. Its guards are for what cannot vary, such as a count. */
  PXW_OPEN_GENERAL,
} PxwOpenness;

/* Whether each kernel is written a second time, for people, which doubles the time to compile. */
typedef enum {
  PXW_LISTING_NONE,
  PXW_LISTING_READABLE,
  /* Also leaves two things to macros, for whoever builds it: LANES is the floats in a vector, and
   * frames that are given as BGRA are RGBA unless BLUE_FIRST is defined. */
  PXW_LISTING_PORTABLE,
} PxwListing;

typedef struct {
  PxwTarget target;
  /* They become the plan's frames, in this order. An input that no output needs may be left out. */
  const PxwCompileInput *inputs;
  guint n_inputs;
  const PxwCompileOutput *outputs;
  guint n_outputs;
  int width, height; /* of generators when the main input is not given; 0 means the default */
  /* For a picture that is worked on in bands of rows: the inputs, and `height`, describe a band
   * that starts at row `band_top` of pictures `full_height` high. Both are 0 for whole pictures. */
  int band_top, full_height;
  /* One general kernel a step, whose text depends on nothing but the step's type and the optional
   * inputs it has (or, for an input or output, its format). Slow, but once cached it serves every
   * graph and every value. */
  gboolean no_fuse;
  /* Pictures of many sizes will come, so a resampler's number of taps is left open. */
  gboolean sizes_vary;
  /* Above 1, a preview: the inputs are shrunk so many times, and `unit(px)` lengths with them. */
  int reduction;
  PxwOpenness openness;
  PxwListing listing;
  PxwFinish finish; /* of every output */
  GString *dump;    /* if set, receives the graph as text after each pass */
} PxwCompileOptions;

/* A kernel as people see it. */
typedef struct {
  char *name;
  GStrv nodes;  /* the top-level nodes with work in it, inputs and outputs included */
  GStrv steps;  /* the same in detail: "sharp/soft/down" for a step inside groups */
  char *reason; /* why it ends where it does */
  char *shape;  /* its work-items and work-groups, in plain words */
  /* The top-level nodes whose picture it leaves in device memory, and those that read that. Both
   * are empty unless it ends at a cut. */
  GStrv stores, readers;
  gint64 work_groups; /* in one launch */
  int group_size;     /* work-items in each */
  /* For one frame, with each picture counted whole and once, however often its pixels are read. */
  gint64 bytes_read, bytes_written;
  /* The program that is built, but with the user's names and with comments. Both are NULL unless
   * the options ask for a listing. */
  char *source;
  GPtrArray *line_nodes; /* per line of `source`: its top-level node's name, or NULL */
  int program;
} PxwKernelInfo;

typedef struct {
  int width, height;
  gboolean opaque, gray; /* known to be so in every frame */
  /* How many rows above and below a row of it the inputs are read, so that it can be made in
   * overlapping bands. -1 if it cannot: a node gathers or measures, or the sizes differ. */
  int row_reach;
  /* How many frames before it must be drawn for a frame to be right; -1 if all, as in a loop. */
  int lead_in;
  gboolean scalable; /* with a `reduction` it is the same picture, only smaller */
  gboolean turned;   /* by a quarter, in the graph: the pixel aspect is its input's, inverted */
  PxwScan scan;      /* it still holds the two fields of an interlaced input */
} PxwImageInfo;

typedef struct PxwCompiled PxwCompiled;

/* Needs only the nodes that the outputs depend on to be free of problems. */
PxwCompiled *pxw_compile(PxwGraph *graph, const PxwCompileOptions *options, GError **error);
PxwCompiled *pxw_compiled_ref(PxwCompiled *compiled);
void pxw_compiled_unref(PxwCompiled *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwCompiled, pxw_compiled_unref)

const PxwPlan *pxw_compiled_get_plan(const PxwCompiled *compiled);
gboolean pxw_compiled_is_fused(const PxwCompiled *compiled);
/* Of PxwKernelInfo, in the order they run. */
const GPtrArray *pxw_compiled_get_kernels(const PxwCompiled *compiled);
PxwImageInfo pxw_compiled_get_output(const PxwCompiled *compiled, guint output);

/* Fills `infos`, one per output, so that a caller can choose the outputs' formats. Ignores those
 * formats, the target and `no_fuse`. */
gboolean pxw_compile_describe(PxwGraph *graph, const PxwCompileOptions *options,
                              PxwImageInfo *infos, GError **error);
