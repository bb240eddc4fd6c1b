#include "compiler/writer.h"

#include "compiler/delays.h"
#include "compiler/emit-measured.h"
#include "compiler/library.h"

/* Words of OpenCL C, and names that the generated code uses for itself. */
static const char reserved[] =
    " auto bool break case char const constant continue default do double else enum extern false"
    " float for generic global goto half if inline int kernel local long pipe private read_only"
    " read_write register restrict return short signed size_t sizeof static struct switch true"
    " typedef typeof asm uchar uint ulong uniform union unsigned ushort void volatile while"
    " write_only complex imaginary quad event_t sampler_t image1d_t image2d_t image3d_t ptrdiff_t"
    " intptr_t uintptr_t linux unix main barrier clamp min max get_global_id get_global_size"
    " get_group_id get_local_id"
    " x y x0 y0 inside_x inside_y i item turn line tap width height left right top bottom numbers"
    " sources from source time frame probed enabled make_pixels set_up group_x group_y worker"
    " finish phase totals cell joins entries at into registers shared sum canvas band_top"
    " full_height ";

static PxwFunction new_function(PxwArena *arena)
{
  return (PxwFunction){pxw_arena_array(arena, sizeof(PxwSlot)), pxw_arena_pointers(arena),
                       pxw_arena_pointers(arena), pxw_text_new(arena), pxw_arena_dictionary(arena)};
}

PxwWriter *pxw_writer_new(PxwArena *arena, PxwFlow *flow, const PxwKernel *kernel,
                          PxwListing listing)
{
  PxwWriter *writer = pxw_arena_alloc(arena, PxwWriter, 1);
  *writer = (PxwWriter){
      .flow = flow,
      .arena = arena,
      .kernel = kernel,
      .target = &flow->options->target,
      .gpu = flow->options->target.gpu_shape,
      .listing = listing,
      .names = pxw_arena_dictionary(arena),
      .taken = pxw_arena_dictionary(arena),
      .numbers = pxw_arena_array(arena, sizeof(PxwTerm)),
      .offsets = pxw_arena_dictionary(arena),
      .main = new_function(arena),
      .setup = new_function(arena),
      .finish = new_function(arena),
      .measured = pxw_arena_array(arena, sizeof(guint)),
      .function = &writer->main,
      .called = pxw_arena_pointers(arena),
      .sources = pxw_arena_pointers(arena),
      .source_fields = pxw_arena_pointers(arena),
      .source_values = pxw_arena_pointers(arena),
  };
  return writer;
}

const char *pxw_writer_join(PxwWriter *writer, const GPtrArray *strings)
{
  GString *joined = g_string_new(NULL);
  for (guint i = 0; i < strings->len; i++)
    g_string_append_printf(joined, "%s%s", i ? ", " : "", (const char *)strings->pdata[i]);
  return pxw_arena_keep(writer->arena, g_string_free(joined, FALSE), g_free);
}

const char *pxw_writer_float(PxwWriter *writer, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  float rounded = (float)CLAMP(value, -G_MAXFLOAT, G_MAXFLOAT);
  g_ascii_formatd(digits, sizeof digits, "%.6g", rounded);
  if ((float)g_ascii_strtod(digits, NULL) != rounded)
    g_ascii_formatd(digits, sizeof digits, "%.9g", rounded);
  return g_ascii_isdigit(digits[strlen(digits) - 1])
             ? pxw_writer_printf(writer, "%s%sf", digits, strpbrk(digits, ".e") ? "" : ".0")
             : "NAN";
}

void pxw_writer_comment(PxwWriter *writer, PxwText *text, const char *format, ...)
{
  if (writer->listing == PXW_LISTING_NONE)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *comment = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  pxw_text_line(text, "// %s", g_strdelimit(comment, "\r\n\\{", ' '));
}

static gboolean is_free(const PxwWriter *writer, const char *name)
{
  g_autofree char *word = g_strdup_printf(" %s ", name);
  /* Without its digits, to catch the vector types. */
  g_autofree char *stem = g_strdup_printf(" %.*s ", (int)strcspn(name, "123468"), name);
  gboolean vector =
      strstr(" char uchar short ushort int uint long ulong half float double bool ", stem) &&
      !strchr(name, '_');
  return !vector && !strstr(reserved, word) && !g_hash_table_contains(writer->taken, name) &&
         !pxw_library_defines(writer->gpu, name);
}

const char *pxw_writer_unique(PxwWriter *writer, gconstpointer owner, const char *key,
                              const char *wish)
{
  g_autofree char *full_key = g_strdup_printf("%p %s", owner, key);
  const char *name = g_hash_table_lookup(writer->names, full_key);
  if (name)
    return name;

  /* Capitals and leading underscores are left to the driver's macros. */
  g_autofree char *plain = g_strcanon(g_strdup(wish), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  const char *prefix = g_ascii_islower(plain[0]) && !g_str_has_prefix(plain, "cl_") ? "" : "node_";
  name = pxw_writer_printf(writer, "%s%s", prefix, plain);
  for (int copy = 1; !is_free(writer, name); copy++)
    name = copy == 1 ? pxw_writer_printf(writer, "%s%s_", prefix, plain)
                     : pxw_writer_printf(writer, "%s%s_%d", prefix, plain, copy);
  g_hash_table_add(writer->taken, (gpointer)name);
  g_hash_table_insert(writer->names,
                      pxw_arena_keep(writer->arena, g_steal_pointer(&full_key), g_free),
                      (gpointer)name);
  return name;
}

const char *pxw_writer_name(PxwWriter *writer, const PxwStep *step, const char *suffix)
{
  g_autofree char *anonymous = g_strdup_printf("p%u", writer->n_anonymous);
  guint known = g_hash_table_size(writer->names);
  const char *name = pxw_writer_unique(
      writer, step, "", writer->listing == PXW_LISTING_NONE ? anonymous : step->name);
  writer->n_anonymous += g_hash_table_size(writer->names) - known;
  if (!suffix)
    return name;
  g_autofree char *wish = g_strconcat(name, g_str_has_suffix(name, "_") ? "" : "_", suffix, NULL);
  return pxw_writer_unique(writer, step, suffix, wish);
}

const char *pxw_writer_tile(PxwWriter *writer, const PxwStep *step)
{
  return pxw_writer_name(writer, step, "tile");
}

const char *pxw_writer_argument_name(PxwWriter *writer, const PxwStep *step, const char *argument)
{
  const char *name = pxw_writer_name(writer, step, NULL);
  g_autofree char *wish = g_strconcat(name, g_str_has_suffix(name, "_") ? "" : "_", argument, NULL);
  g_autofree char *key = g_strconcat("argument ", argument, NULL);
  return pxw_writer_unique(writer, step, key, wish);
}

static const char *reach(PxwWriter *writer, const char *type, const char *name)
{
  if (!writer->in_sources)
    return name;
  if (!g_ptr_array_find_with_equal_func(writer->source_values, name, g_str_equal, NULL)) {
    g_ptr_array_add(writer->source_values, (gpointer)name);
    g_ptr_array_add(writer->source_fields,
                    (gpointer)pxw_writer_printf(writer, "%s%s%s;", type,
                                                g_str_has_suffix(type, "*") ? "" : " ", name));
  }
  return pxw_writer_printf(writer, "from->%s", name);
}

static const char *argument(PxwWriter *writer, const char *type, const char *name, PxwSlot slot)
{
  PxwFunction *function = writer->function;
  if (g_hash_table_add(function->declared, (gpointer)name)) {
    g_array_append_val(function->slots, slot);
    g_ptr_array_add(function->names, (gpointer)name);
    g_ptr_array_add(function->parameters, (gpointer)pxw_writer_printf(writer, "%s %s", type, name));
  }
  return name;
}

const char *pxw_writer_local(PxwWriter *writer, const char *type, const char *name,
                             const char *value)
{
  if (g_hash_table_add(writer->function->declared, (gpointer)name))
    pxw_text_line(writer->function->locals, "const %s %s = %s;", type, name, value);
  return reach(writer, type, name);
}

const char *pxw_writer_int(PxwWriter *writer, const char *name, PxwTerm term)
{
  return reach(writer, "int", argument(writer, "int", name, (PxwSlot){PXW_SLOT_INT, .term = term}));
}

const char *pxw_writer_width(PxwWriter *writer, const PxwStep *step)
{
  gboolean own = pxw_kernel_matches_size(writer->flow, writer->kernel, step);
  return pxw_writer_int(writer, own ? "width" : pxw_writer_name(writer, step, "width"),
                        step->width);
}

const char *pxw_writer_height(PxwWriter *writer, const PxwStep *step)
{
  gboolean own = pxw_kernel_matches_size(writer->flow, writer->kernel, step);
  return pxw_writer_int(writer, own ? "height" : pxw_writer_name(writer, step, "height"),
                        step->height);
}

/* The set-up kernel fills in what the main one only reads. */
static const char *floats_type(const PxwWriter *writer)
{
  return writer->function == &writer->setup ? "global float *" : "global const float *restrict";
}

const char *pxw_writer_numbers(PxwWriter *writer)
{
  return argument(writer, floats_type(writer), "numbers", (PxwSlot){PXW_SLOT_NUMBERS});
}

guint pxw_writer_offset(PxwWriter *writer, const char *name, const PxwTerm *terms, guint count)
{
  gpointer known;
  if (g_hash_table_lookup_extended(writer->offsets, name, NULL, &known))
    return GPOINTER_TO_UINT(known);
  guint offset = writer->numbers->len;
  if (terms)
    g_array_append_vals(writer->numbers, terms, count);
  else
    g_array_set_size(writer->numbers, offset + count);
  g_hash_table_insert(writer->offsets, (gpointer)name, GUINT_TO_POINTER(offset));
  return offset;
}

static const char *read_number(PxwWriter *writer, guint offset)
{
  PxwTerm term = g_array_index(writer->numbers, PxwTerm, offset);
  if (pxw_term_facts(writer->flow->terms, term).measured) {
    if (writer->function == &writer->setup)
      return pxw_write_measured(writer, term);
    if (writer->measured->len == 0 ||
        g_array_index(writer->measured, guint, writer->measured->len - 1) < offset)
      g_array_append_val(writer->measured, offset);
  }
  return pxw_writer_printf(writer, "%s[%u]", pxw_writer_numbers(writer), offset);
}

const char *pxw_writer_number(PxwWriter *writer, const char *type, const char *name,
                              const PxwTerm *terms, guint length)
{
  gboolean color = g_str_equal(type, "Color");
  guint count = color ? 4 : MAX(length, 1), offset = pxw_writer_offset(writer, name, terms, count);
  GPtrArray *reads = pxw_arena_pointers(writer->arena);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(reads, (gpointer)read_number(writer, offset + i));
  const char *value = pxw_writer_join(writer, reads);

  if (length > 0) {
    if (g_hash_table_add(writer->function->declared, (gpointer)name))
      pxw_text_line(writer->function->locals, "const float %s[%u] = {%s};", name, length, value);
    return reach(writer, "const float *", name);
  }
  if (color)
    value = pxw_writer_printf(writer, "rgba(%s)", value);
  else if (g_str_equal(type, "bool"))
    value = pxw_writer_printf(writer, "%s != 0.0f", value);
  else if (g_str_equal(type, "int"))
    value = pxw_writer_printf(writer, "(int)%s", value);
  return pxw_writer_local(writer, type, name, value);
}

static const char *table_name(PxwWriter *writer, const PxwStep *step, const PxwTable *table,
                              const char *part)
{
  return pxw_writer_argument_name(writer, step,
                                  pxw_writer_printf(writer, "%s%s", table->name, part));
}

const char *pxw_writer_table_values(PxwWriter *writer, const PxwStep *step, const PxwTable *table)
{
  return argument(writer, floats_type(writer), table_name(writer, step, table, " values"),
                  (PxwSlot){PXW_SLOT_TABLE, .table = table});
}

const char *pxw_writer_table(PxwWriter *writer, const PxwStep *step, const PxwTable *table)
{
  const char *values = pxw_writer_table_values(writer, step, table);
  /* A length that the driver knows lets it drop the range check of each entry. */
  const char *length =
      step->unrolled && step->taps && table->length == step->taps
          ? pxw_writer_printf(writer, "%.0f", pxw_term_value(writer->flow->terms, table->length))
          : argument(writer, "int", table_name(writer, step, table, " length"),
                     (PxwSlot){PXW_SLOT_INT, .term = table->length});
  return pxw_writer_local(writer, "Table", table_name(writer, step, table, ""),
                          pxw_writer_printf(writer, "{%s, %s}", values, length));
}

const char *pxw_writer_totals(PxwWriter *writer, const char *type)
{
  return argument(writer, pxw_writer_printf(writer, "global %s *", type), "totals",
                  (PxwSlot){PXW_SLOT_TABLE, .table = &writer->kernel->totals});
}

const char *pxw_writer_phase(PxwWriter *writer)
{
  return argument(writer, "int", "phase", (PxwSlot){PXW_SLOT_PHASE});
}

static const char *plane(PxwWriter *writer, const PxwStep *step, const char *label,
                         gboolean written, PxwSlot bytes, PxwSlot stride)
{
  const char *pointer =
      argument(writer, written ? "global uchar *restrict" : "global const uchar *restrict",
               pxw_writer_name(writer, step, pxw_writer_printf(writer, "%s_bytes", label)), bytes);
  const char *distance = argument(
      writer, "int", pxw_writer_name(writer, step, pxw_writer_printf(writer, "%s_stride", label)),
      stride);
  return pxw_writer_local(writer, "Plane", pxw_writer_name(writer, step, label),
                          pxw_writer_printf(writer, "{%s%s, %s}", written ? "" : "(global uchar *)",
                                            pointer, distance));
}

const char *pxw_writer_frame_plane(PxwWriter *writer, const PxwStep *step, int index)
{
  const char *label = pxw_step_is_yuv(step) ? pxw_writer_printf(writer, "plane%d", index) : "frame";
  return plane(writer, step, label, step->kind == PXW_STEP_OUTPUT,
               (PxwSlot){PXW_SLOT_PLANE, step, index}, (PxwSlot){PXW_SLOT_STRIDE, step, index});
}

const char *pxw_writer_stored_plane(PxwWriter *writer, const PxwStep *step)
{
  return plane(writer, step, "stored", g_ptr_array_find(writer->kernel->sinks, step, NULL),
               (PxwSlot){PXW_SLOT_STORED, step},
               (PxwSlot){PXW_SLOT_INT, .term = pxw_stored_stride(writer->flow, step)});
}

const char *pxw_writer_ring_plane(PxwWriter *writer, const PxwStep *step)
{
  gboolean in_sources = writer->in_sources;
  writer->in_sources = FALSE;
  const char *ring =
      plane(writer, step, "ring", step->kind == PXW_STEP_OUTPUT, (PxwSlot){PXW_SLOT_RING, step},
            (PxwSlot){PXW_SLOT_INT, .term = pxw_stored_stride(writer->flow, step)});
  const char *row = pxw_writer_int(writer, pxw_writer_name(writer, step, "row"),
                                   pxw_ring_row(writer->flow, step));
  writer->in_sources = in_sources;
  return pxw_writer_local(
      writer, "Plane", pxw_writer_name(writer, step, "frame"),
      pxw_writer_printf(writer, "{row_of(%s, %s), %s.stride}", ring, row, ring));
}

PxwTerm pxw_stored_stride(PxwFlow *flow, const PxwStep *step)
{
  /* An odd number of cache lines, so that the rows above each other do not evict one another. */
  PxwTerms *terms = flow->terms;
  PxwTerm lines = pxw_term_count_pieces(terms, step->width, PXW_GPU_ROW_ALIGNMENT / sizeof(float));
  PxwTerm pairs =
      pxw_term_count_pieces(terms, pxw_term_with(terms, PXW_FORMULA_SUBTRACT, lines, 1), 2);
  return pxw_term_with(terms, PXW_FORMULA_ADD,
                       pxw_term_with(terms, PXW_FORMULA_MULTIPLY, pairs, 2 * PXW_GPU_ROW_ALIGNMENT),
                       PXW_GPU_ROW_ALIGNMENT);
}
