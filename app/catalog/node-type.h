/* What a node file or a group says about one type of node. docs/node-files.md has the tags. */
#pragma once

#include "catalog/c-source.h"
#include "graph/document.h"

typedef enum {
  PXW_NODE_INPUT,  /* @primitive input */
  PXW_NODE_OUTPUT, /* @primitive output */
  PXW_NODE_EITHER, /* @primitive either: its first input if `when` surely holds, else the second */
  PXW_NODE_POINT,  /* has only Pixel inputs */
  PXW_NODE_GENERATOR, /* has no input */
  PXW_NODE_STENCIL,   /* reads its Images with near() alone */
  PXW_NODE_GATHER,    /* reads an Image in any other way, or has @size */
  PXW_NODE_REDUCTION, /* has @reduce or @bins */
  PXW_NODE_PASS,      /* writes its output itself, through a Canvas */
  PXW_NODE_MEASURE,   /* @primitive measure: a generator of one pixel, which a job reports */
  PXW_NODE_DELAY,     /* @primitive delay */
  PXW_NODE_REPEAT,    /* @primitive repeat; a PxwNode that calls it gets the repeated node's type */
  PXW_NODE_GROUP,
} PxwNodeKind;

typedef struct {
  char *name;
  char *help;
  gboolean whole;    /* an Image, not a Pixel */
  gboolean optional; /* opaque white when nothing is wired to it */
} PxwInput;

typedef enum {
  PXW_PARAM_FLOAT,
  PXW_PARAM_INT,
  PXW_PARAM_BOOL,
  PXW_PARAM_CHOICE, /* a string in the graph, its index in the code */
  PXW_PARAM_COLOR,  /* `Color c`: a list of 3 or 4 numbers */
  PXW_PARAM_LIST,   /* `const float m[9]` for a fixed length, `Table t` for any */
  PXW_PARAM_TEXT,   /* `Text t`: seen by the host only */
} PxwParamType;

typedef struct {
  char *name;
  char *help;
  char *english_help; /* of a built-in node, for what goes into files; else NULL */
  PxwParamType type;
  const PxwExpr *fallback; /* never NULL; may use input sizes and earlier parameters */
  char *fallback_text;
  double low, high; /* of the number, or of each entry; infinite when no range is given */
  double slider_low, slider_high;
  char *unit;              /* "px", "deg", ... or NULL */
  GStrv choices;           /* of a choice */
  guint length;            /* of a fixed list, else 0 */
  gboolean file;           /* a text that names a .cube file, which the code gets as a Table */
  gboolean lettering;      /* a text that the code gets drawn, as a Table */
  gboolean or_empty;       /* an empty measurement arrives as NaN, not as the default */
  PxwExpr *owned_fallback; /* private */
} PxwParam;

typedef struct {
  char *name;
  gboolean number; /* else an image */
} PxwOutput;

/* A value worked out from parameters, input sizes and earlier ones of its kind. */
typedef struct {
  char *name;
  PxwExpr *value;
} PxwDerived;

/* How a reduction joins two values of a channel; kernels/reduce.cl has the same numbers. */
typedef enum {
  PXW_REDUCE_SUM,
  PXW_REDUCE_MEAN,
  PXW_REDUCE_MIN,
  PXW_REDUCE_MAX,
} PxwReduction;

typedef enum {
  PXW_TRAIT_OPAQUE = 1 << 0,
  PXW_TRAIT_GRAY = 1 << 1,
} PxwTraits;

typedef struct {
  char *name;
  char *title, *help, *category;
  char *example;     /* arguments that show the node at work, or NULL */
  GStrv keywords;    /* further words that a search finds it by; never NULL */
  char *origin;      /* the file, as messages name it */
  gboolean internal; /* a building block, left out of lists and searches */
  gboolean builtin;
  PxwNodeKind kind;
  GArray *inputs;  /* of PxwInput */
  GArray *params;  /* of PxwParam */
  GArray *outputs; /* of PxwOutput; the first is what the node's bare name stands for */

  /* A node written in C. Expressions are NULL where their tag is absent. */
  PxwCSource *code;
  const PxwCDeclaration *function;
  PxwDocument *host; /* if the code is a string in a graph: the graph, and that literal */
  PxwSpan host_span;
  GArray *lets;               /* of PxwDerived: @let NAME = VALUE */
  GArray *tables;             /* of PxwDerived: @table NAME LENGTH, filled by NAME_entry(i, ...) */
  GArray *requirements;       /* of PxwDerived: @require VALUE "NAME", where NAME is a message */
  PxwExpr *reach_x, *reach_y; /* @reach; both set or neither */
  PxwExpr *width, *height;    /* @size; both set or neither */
  PxwExpr *taps;              /* @taps: called so many times, with `Pixel so_far` and `int tap` */
  GStrv specialize;           /* @specialize; never NULL */
  gboolean affine;            /* @affine */
  PxwTraits keeps;            /* @keeps: the output has these if every input has */
  PxwTraits keeps_first;      /* @keeps-first: the output has these if the first input has */
  PxwTraits makes;            /* @makes: the output always has these */
  PxwTraits skips;            /* @skips: the node changes nothing if its first input has these */
  PxwExpr *opaque_if;         /* @opaque-if: it keeps opaque if this surely holds */

  gboolean reduces; /* @reduce */
  PxwReduction reductions[4];
  PxwExpr *bins;            /* @bins */
  GStrv numbers;            /* @numbers: the outputs after the first; never NULL */
  PxwExpr *work_x, *work_y; /* @work; both set or neither */
  PxwExpr *phases;          /* @phases */
  char *library, *routine;  /* @host; both set or neither */

  /* A group. It may have a reach too, which then holds for all of it. */
  PxwDocument *document;
  const PxwStatement *group;
  struct PxwGroupBody *body; /* private; see pxw_graph_get_group_scope() */
} PxwNodeType;

/* Only for a type that the caller has parsed itself. */
void pxw_node_type_free(PxwNodeType *type);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwNodeType, pxw_node_type_free)

const char *pxw_node_kind_name(PxwNodeKind kind);
/* The kind that a C node's function alone makes it: a reduction's is that of a point node, a
 * stencil or a gather. */
PxwNodeKind pxw_node_type_find_form(const PxwNodeType *type);
/* The index of the input, parameter or output of that name, or -1. */
int pxw_node_type_find_input(const PxwNodeType *type, const char *name);
int pxw_node_type_find_param(const PxwNodeType *type, const char *name);
int pxw_node_type_find_output(const PxwNodeType *type, const char *name);
/* The same for an @let and an @table. */
int pxw_node_type_find_let(const PxwNodeType *type, const char *name);
int pxw_node_type_find_table(const PxwNodeType *type, const char *name);
