/* Compiles a graph for all the devices, formats and values that exported code may meet. */
#pragma once

#include "compiler/compiler.h"

/* A file of OpenCL C that serves both channel orders and any width of vectors. */
typedef struct {
  char *name, *text;
} PxwKernelFile;

typedef struct {
  PxwCompiled *compiled;
  PxwTarget target;
  gboolean opaque;
  char *label; /* an identifier, such as gpu_opaque_general */
  int *files;  /* for each of its programs, an index into the set's */
} PxwExportVariant;

typedef struct {
  GArray *variants;         /* of PxwExportVariant, in the order in which to try them */
  GArray *files;            /* of PxwKernelFile, all different */
  GHashTable *file_numbers; /* the source of a variant's kernel -> its index in `files` */
  guint n_numbers;          /* the last outputs of each plan are so many `measure` nodes */
} PxwVariantSet;

/* Refuses a graph that has no output, or a node that needs a library. */
PxwVariantSet *pxw_variant_set_new(PxwGraph *graph, int width, int height, GError **error);
void pxw_variant_set_free(PxwVariantSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwVariantSet, pxw_variant_set_free)
