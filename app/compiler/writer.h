/* The state of writing one kernel's program: its names, its numbers, and the arguments of the
 * function at hand. Everything is declared on first use.
 *
 * The driver gets a program without the user's names, so that kernels which differ only in names
 * are built once. A listing, for people, is written anew with them. */
#pragma once

#include "compiler/flow.h"
#include "compiler/text.h"

typedef enum {
  PXW_SLOT_PLANE, /* of the frame of `step` */
  PXW_SLOT_STRIDE,
  PXW_SLOT_STORED,  /* the buffer that holds `step` */
  PXW_SLOT_RING,    /* the buffer of its ring */
  PXW_SLOT_NUMBERS, /* the kernel's own buffer */
  PXW_SLOT_TABLE,
  PXW_SLOT_INT,
  PXW_SLOT_PHASE, /* an int that counts the launches of a pass */
} PxwSlotKind;

/* What is to be passed for one argument. */
typedef struct {
  PxwSlotKind kind;
  const PxwStep *step;
  int plane;
  const PxwTable *table;
  PxwTerm term;
} PxwSlot;

typedef struct {
  GArray *slots;         /* of PxwSlot */
  GPtrArray *parameters; /* their declarations */
  GPtrArray *names;
  PxwText *locals;
  GHashTable *declared;
} PxwFunction;

typedef struct {
  PxwFlow *flow;
  PxwArena *arena;
  const PxwKernel *kernel;
  const PxwTarget *target;
  gboolean gpu;
  PxwListing listing; /* none, when it writes for the driver */

  GHashTable *names, *taken;
  guint n_anonymous;
  GArray *numbers; /* of PxwTerm: what the host writes into the kernel's buffer */
  GHashTable *offsets;

  GArray *measured; /* of guint: the numbers that set_up() must work out from measurements */
  gboolean setup_every_frame;

  PxwFunction main, setup, finish;
  PxwFunction *function; /* the one being written */
  GPtrArray *called;     /* the steps whose node's code is needed */
  GPtrArray *sources;    /* the steps that read_source() must give */
  /* While read_source() is written, variables are reached through its struct, which gains them. */
  gboolean in_sources;
  GPtrArray *source_fields, *source_values;
} PxwWriter;

PxwWriter *pxw_writer_new(PxwArena *arena, PxwFlow *flow, const PxwKernel *kernel,
                          PxwListing listing);

#define pxw_writer_printf(writer, ...) pxw_arena_printf((writer)->arena, __VA_ARGS__)
const char *pxw_writer_join(PxwWriter *writer, const GPtrArray *strings);
/* A float literal that reads back exactly. */
const char *pxw_writer_float(PxwWriter *writer, double value);
/* A line that only people get. */
void pxw_writer_comment(PxwWriter *writer, PxwText *text, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* An identifier like `wish` that clashes with nothing, and is the same for the same two keys. */
const char *pxw_writer_unique(PxwWriter *writer, gconstpointer owner, const char *key,
                              const char *wish);
/* The identifier of the step's pixel, or with a suffix of something that belongs to the step. */
const char *pxw_writer_name(PxwWriter *writer, const PxwStep *step, const char *suffix);
/* That of the Tile of the step's stage. */
const char *pxw_writer_tile(PxwWriter *writer, const PxwStep *step);
/* One for a name from the node's file, which may be spelled like a suffix. */
const char *pxw_writer_argument_name(PxwWriter *writer, const PxwStep *step, const char *argument);

/* Each of these returns the C that stands for the thing. */
const char *pxw_writer_width(PxwWriter *writer, const PxwStep *step);
const char *pxw_writer_height(PxwWriter *writer, const PxwStep *step);
/* An int that the host works out, as an argument named `name`. */
const char *pxw_writer_int(PxwWriter *writer, const char *name, PxwTerm term);
/* A float, int, bool or Color from the kernel's buffer; with `length`, an array of floats. */
const char *pxw_writer_number(PxwWriter *writer, const char *type, const char *name,
                              const PxwTerm *terms, guint length);
/* Where in the kernel's buffer the numbers of that name lie. NULL `terms` are for the set-up
 * kernel to fill in. */
guint pxw_writer_offset(PxwWriter *writer, const char *name, const PxwTerm *terms, guint count);
const char *pxw_writer_numbers(PxwWriter *writer);
const char *pxw_writer_table(PxwWriter *writer, const PxwStep *step, const PxwTable *table);
/* The pointer argument behind that Table. */
const char *pxw_writer_table_values(PxwWriter *writer, const PxwStep *step, const PxwTable *table);
/* A pointer to the `totals` of a reduction's kernel, as `type`. */
const char *pxw_writer_totals(PxwWriter *writer, const char *type);
const char *pxw_writer_phase(PxwWriter *writer);
/* A Plane: of an input's or output's frame, and of the buffer of a stored step. */
const char *pxw_writer_frame_plane(PxwWriter *writer, const PxwStep *step, int index);
const char *pxw_writer_stored_plane(PxwWriter *writer, const PxwStep *step);
/* Of the place in its ring that the step reads or writes in this frame. */
const char *pxw_writer_ring_plane(PxwWriter *writer, const PxwStep *step);
/* A constant local, made by `value` unless declared already. */
const char *pxw_writer_local(PxwWriter *writer, const char *type, const char *name,
                             const char *value);

/* The bytes from one row to the next of a stored step. */
PxwTerm pxw_stored_stride(PxwFlow *flow, const PxwStep *step);
