/* Writes a kernel's program. It has the entry make_pixels() and, if there is work to do only when
 * a parameter changes, set_up(). A reduction also has finish(). */
#pragma once

#include "compiler/writer.h"

#define PXW_MAIN_ENTRY "make_pixels"
#define PXW_SETUP_ENTRY "set_up"
#define PXW_FINISH_ENTRY "finish"

/* Afterwards the writer holds the arguments of each entry, and the numbers. `line_nodes` is as for
 * pxw_text_render(). */
char *pxw_emit_program(PxwWriter *writer, GPtrArray *line_nodes);

/* The two loop shapes. Each writes macros for the library, the lines that must come before
 * anything is read, and the rest of make_pixels(). */
void pxw_emit_cpu_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body);
void pxw_emit_gpu_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body);
/* The same for a kernel that is one pass, in either shape. */
void pxw_emit_pass_loops(PxwWriter *writer, PxwText *macros, PxwText *head, PxwText *body);
/* The macros that stand before a CPU's loops over pixels. */
void pxw_define_vectorized(PxwWriter *writer, PxwText *macros);

/* A reduction's part of make_pixels(): what it declares, what it does with the tile of its input
 * (on a CPU, with each row), and what it does last. And the body of finish(). */
void pxw_emit_reduction(PxwWriter *writer, PxwText *declarations, PxwText *each, PxwText *last);
void pxw_emit_finish(PxwWriter *writer, PxwText *head, PxwText *body);
/* One, unless a GPU has many bins to store. */
PxwTerm pxw_finish_count_groups(const PxwFlow *flow, const PxwKernel *kernel);

/* The body of set_up(), which stays empty if there is no need for it. */
void pxw_emit_setup(PxwWriter *writer, PxwText *body);

/* How set_up() is launched. */
int pxw_setup_group_size(const PxwTarget *target);
int pxw_setup_count_groups(const PxwTarget *target);

/* The kernel's work-items and work-groups in plain words. Code takes them in English, so that it
 * is the same, and is cached once, for every language. */
char *pxw_describe_shape(const PxwFlow *flow, const PxwKernel *kernel, gboolean translated);
