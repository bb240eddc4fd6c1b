/* Compiles a few lines of graph for a made-up device. */
#pragma once

#include "compiler/compiler.h"

#define assert_contains(text, part) check_contains((text), (part), TRUE, G_STRLOC)
#define assert_lacks(text, part) check_contains((text), (part), FALSE, G_STRLOC)
void check_contains(const char *text, const char *part, gboolean wanted, const char *place);

/* All inputs and outputs have one format, and all inputs one size. */
typedef struct {
  const PxwTarget *target; /* NULL is a CPU */
  const char *format;      /* NULL is "rgbx8" */
  int width, height;       /* 0 is 3840x2160 */
  gboolean no_fuse;
  GString *dump;
  PxwOpenness openness;
  PxwListing listing;
} Setting;

extern const PxwTarget cpu_target, gpu_target;

PxwCompiled *try_compile_graph(PxwGraph *graph, Setting setting, GError **error);
/* The graph "t.weld", in which `statements` start on line 3, after `src = input()`. */
PxwGraph *make_graph(const char *statements);
/* Both of the above, which must succeed. */
PxwCompiled *compile(const char *statements, Setting setting);

guint count_kernels(const PxwCompiled *compiled);
const PxwKernelInfo *get_kernel(const PxwCompiled *compiled, guint index);
/* Adds "PATH/cpu" and "PATH/gpu"; `test` gets the PxwTarget. */
void add_for_both_targets(const char *path, GTestDataFunc test);
