#include "random-graph.h"

#include "catalog/catalog.h"
#include "compiler/compiler.h"
#include "graph/error.h"

#include <math.h>

#define MAX_INPUTS 3
#define MAX_LOOSE_ENDS 3
#define FEATURED_NODES 4
#define MAX_FURTHER_NODES 5
#define MAX_ATTEMPTS 100

typedef struct {
  GRand *random;
  GString *text;
  GPtrArray *types;
  GPtrArray *pictures, *numbers; /* the names that can be wired */
  GPtrArray *loose;              /* pictures that nothing reads yet */
  guint n_nodes;
} Draft;

static gboolean chance(GRand *random, double probability)
{
  return g_rand_double(random) < probability;
}

static gpointer pick(GRand *random, const GPtrArray *items)
{
  return items->pdata[g_rand_int_range(random, 0, (int)items->len)];
}

static GPtrArray *list_types(void)
{
  GPtrArray *types = g_ptr_array_new();
  for (const char *const *name = pxw_catalog_get_names(); *name; name++) {
    const PxwNodeType *type = pxw_catalog_find(*name);
    /* The parts of Fourier transforms are left out, as they need the engine's host passes. */
    if (!g_strv_contains((const char *const *)type->keywords, "fft") &&
        type->kind != PXW_NODE_INPUT && type->kind != PXW_NODE_OUTPUT && type->outputs->len > 0)
      g_ptr_array_add(types, (gpointer)type);
  }
  return types;
}

/* Point nodes are most of the catalog, but the least of the compiler. */
static const PxwNodeType *draw_type(Draft *self)
{
  const PxwNodeType *type = pick(self->random, self->types);
  for (int i = 0; i < 2 && type->kind == PXW_NODE_POINT && type->inputs->len == 1; i++)
    type = pick(self->random, self->types);
  return type;
}

static double draw_number(GRand *random, const PxwParam *param)
{
  double low = isfinite(param->slider_low) ? param->slider_low : fmax(param->low, -2);
  double high = isfinite(param->slider_high) ? param->slider_high : fmin(param->high, low + 4);
  /* Short lengths fuse, and keep something in a small picture. */
  if (g_strcmp0(param->unit, "px") == 0 && chance(random, 0.85)) {
    double limit = chance(random, 0.7) ? 3 : 12;
    high = fmin(high, fmax(low, 0) + limit);
    low = fmax(low, -limit);
  }
  double value = chance(random, 0.05) ? low : g_rand_double_range(random, low, high);
  return param->type == PXW_PARAM_INT ? round(value) : round(value * 1000) / 1000;
}

static void append_number(Draft *self, GString *call, const PxwParam *param)
{
  g_string_append_printf(call, "%.8g", draw_number(self->random, param));
  if (self->numbers->len > 0 && chance(self->random, 0.6))
    g_string_append_printf(call, " * (0.5 + clamp(%s, 0, 1))",
                           (char *)pick(self->random, self->numbers));
  else if (chance(self->random, 0.15))
    g_string_append(call, chance(self->random, 0.5) ? " * (1 + 0.5 * sin(time))" : " + frame % 3");
}

static void append_list(Draft *self, GString *call, const PxwParam *param, guint length)
{
  for (guint i = 0; i < length; i++)
    g_string_append_printf(call, "%s%.8g", i ? ", " : "[", draw_number(self->random, param));
  g_string_append_c(call, ']');
}

static void append_value(Draft *self, GString *call, const PxwParam *param, const char *first)
{
  GRand *random = self->random;
  if (first && (g_str_equal(param->name, "width") || g_str_equal(param->name, "height")))
    g_string_append_printf(call, "%s.%s * %.2f", first, param->name,
                           chance(random, 0.2) ? 1 : g_rand_double_range(random, 0.1, 1.6));
  else if (param->file)
    g_string_append(call, "\"\"");
  else if (param->type == PXW_PARAM_BOOL)
    g_string_append(call, chance(random, 0.5) ? "true" : "false");
  else if (param->type == PXW_PARAM_CHOICE)
    g_string_append_printf(
        call, "\"%s\"",
        param->choices[g_rand_int_range(random, 0, (int)g_strv_length(param->choices))]);
  else if (param->type == PXW_PARAM_COLOR || param->type == PXW_PARAM_LIST)
    append_list(self, call, param, param->type == PXW_PARAM_COLOR ? 4 : param->length);
  else
    append_number(self, call, param);
}

/* Only the node's author knows which texts, and which lengths of a list, make sense. */
static gboolean needs_example(const PxwNodeType *type)
{
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    if ((param->type == PXW_PARAM_TEXT && !param->file) ||
        (param->type == PXW_PARAM_LIST && param->length == 0))
      return TRUE;
  }
  return FALSE;
}

/* Mostly the newest picture, which makes chains; else any, which makes branches and diamonds. */
static char *draw_wire(Draft *self, guint input)
{
  if (input > 0 && self->loose->len > 1)
    return self->loose->pdata[0];
  if (input == 0 && (self->loose->len >= MAX_LOOSE_ENDS || chance(self->random, 0.8)))
    return self->pictures->pdata[self->pictures->len - 1];
  return pick(self->random, self->pictures);
}

static char *draw_statement(Draft *self, const char *name, const PxwNodeType *type,
                            GPtrArray *wires)
{
  GString *call = g_string_new(NULL);
  g_string_printf(call, "%s = %s(", name, type->name);
  gsize empty = call->len;
  for (guint i = 0; i < type->inputs->len; i++) {
    const PxwInput *input = &g_array_index(type->inputs, PxwInput, i);
    if (input->optional && chance(self->random, 0.6))
      continue;
    char *wire = draw_wire(self, i);
    g_ptr_array_add(wires, wire);
    g_string_append_printf(call, "%s%s=%s", call->len > empty ? ", " : "", input->name, wire);
  }
  if (needs_example(type))
    g_string_append_printf(call, "%s%s", call->len > empty ? ", " : "", type->example);
  for (guint i = 0; !needs_example(type) && i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    g_string_append_printf(call, "%s%s=", call->len > empty ? ", " : "", param->name);
    append_value(self, call, param, wires->len > 0 ? wires->pdata[0] : NULL);
  }
  g_string_append(call, ")\n");
  return g_string_free(call, FALSE);
}

static PxwGraph *parse(const char *text)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "random.weld");
  return pxw_graph_new(document);
}

/* Not all that can be drawn is allowed: a size, for one, may not follow the time. */
static gboolean is_allowed(const Draft *self, const char *statement, const char *name,
                           const PxwNodeType *type, GError **error)
{
  g_autofree char *probe = g_array_index(type->outputs, PxwOutput, 0).number
                               ? g_strdup_printf("gain(in0, amount=%s.%s)", name,
                                                 g_array_index(type->outputs, PxwOutput, 0).name)
                               : g_strdup_printf("gain(%s)", name);
  g_autofree char *text = g_strconcat(self->text->str, statement, "probe = ", probe, "\n", NULL);
  g_autoptr(PxwGraph) graph = parse(text);
  /* Not square, or a quarter turn would seem to keep the size. */
  const PxwCompileInput inputs[MAX_INPUTS] = {
      {"in0", {0}, 64, 48}, {"in1", {0}, 64, 48}, {"in2", {0}, 64, 48}};
  const PxwCompileOptions options = {.inputs = inputs,
                                     .n_inputs = MAX_INPUTS,
                                     .outputs = &(PxwCompileOutput){"probe"},
                                     .n_outputs = 1};
  PxwImageInfo info;
  return pxw_graph_check(graph, error) && pxw_compile_describe(graph, &options, &info, error);
}

static void offer_outputs(Draft *self, const char *name, const PxwNodeType *type,
                          const GPtrArray *wires)
{
  for (guint i = 0; i < type->outputs->len; i++) {
    const PxwOutput *port = &g_array_index(type->outputs, PxwOutput, i);
    if (port->number) {
      g_ptr_array_add(self->numbers, g_strconcat(name, ".", port->name, NULL));
    } else if (i == 0) {
      for (guint k = 0; k < wires->len; k++)
        g_ptr_array_remove(self->loose, wires->pdata[k]);
      g_ptr_array_add(self->pictures, g_strdup(name));
      g_ptr_array_add(self->loose, self->pictures->pdata[self->pictures->len - 1]);
    }
  }
}

static void add_node(Draft *self, const PxwNodeType *type)
{
  g_autofree char *name = g_strdup_printf("n%u", ++self->n_nodes);
  for (int attempt = 1;; attempt++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) wires = g_ptr_array_new();
    g_autofree char *statement = draw_statement(self, name, type, wires);
    if (is_allowed(self, statement, name, type, &error)) {
      g_string_append(self->text, statement);
      offer_outputs(self, name, type, wires);
      return;
    }
    if (error->code != PXW_ERROR_GRAPH || attempt == MAX_ATTEMPTS)
      g_error("cannot draw a call of '%s': %s", type->name, error->message);
  }
}

/* The nodes whose turn it is, at random places among some others. */
static void add_nodes(Draft *self, guint32 seed)
{
  int featured = FEATURED_NODES;
  int further = g_rand_int_range(self->random, 0, MAX_FURTHER_NODES + 1);
  while (featured + further > 0) {
    if (g_rand_int_range(self->random, 0, featured + further) < featured) {
      featured--;
      guint stride = (self->types->len + FEATURED_NODES - 1) / FEATURED_NODES;
      add_node(self, self->types->pdata[(seed + featured * stride) % self->types->len]);
    } else {
      further--;
      add_node(self, draw_type(self));
    }
  }
  /* A measurement at the very end would otherwise be left out. */
  if (self->numbers->len > 0)
    add_node(self, pxw_catalog_find("brightness_contrast"));
}

PxwGraph *draw_graph(guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new(PXW_DOCUMENT_EMPTY);
  g_autoptr(GPtrArray) types = list_types();
  g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) loose = g_ptr_array_new();
  Draft draft = {random, text, types, pictures, numbers, loose};

  for (int i = 0; i < MAX_INPUTS && (i == 0 || chance(random, 0.5)); i++) {
    g_string_append_printf(text, "in%d = input()\n", i);
    g_ptr_array_insert(pictures, 0, g_strdup_printf("in%d", i));
    g_ptr_array_insert(loose, 0, pictures->pdata[0]);
  }
  add_nodes(&draft, seed);

  /* An input that nothing has read is mixed in, and every other loose end is an output. */
  while (loose->len > 1 && g_str_has_prefix(loose->pdata[0], "in"))
    add_node(&draft, pxw_catalog_find("blend"));
  if (chance(random, 0.25))
    g_ptr_array_add(loose, pick(random, pictures));
  for (guint i = 0; i < loose->len; i++)
    g_string_append_printf(text, "out%u = output(%s)\n", i, (char *)loose->pdata[i]);
  return parse(text->str);
}

static void draw_yuv(GRand *random, PxwFormat *format)
{
  static const int depths[] = {8, 8, 10, 10, 12, 16};
  format->depth = depths[g_rand_int_range(random, 0, G_N_ELEMENTS(depths))];
  format->opaque = format->layout == PXW_LAYOUT_YUV_PAIRED || chance(random, 0.7);
  format->high_bits = format->depth > 8 && chance(random, 0.5);
  format->half_width = chance(random, 0.75);
  format->half_height = chance(random, format->half_width ? 0.7 : 0.3);
  format->cosited_x = format->half_width && chance(random, 0.5);
  format->cosited_y = format->half_height && chance(random, 0.5);
  format->full_range = chance(random, 0.5);
  format->matrix = g_rand_int_range(random, PXW_MATRIX_BT709, PXW_MATRIX_BT2020 + 1);
}

PxwFormat draw_format(GRand *random, gboolean for_input)
{
  /* A float output hides no error behind clamping and rounding. */
  if (!for_input && chance(random, 0.3))
    return (PxwFormat){.layout = PXW_LAYOUT_RGBAF};

  PxwFormat format = {.layout = g_rand_int_range(random, 0, PXW_LAYOUT_YUV_PAIRED + 1)};
  format.opaque = chance(random, 0.5);
  if (format.layout >= PXW_LAYOUT_YUV_PLANAR)
    draw_yuv(random, &format);
  if (chance(random, 0.15))
    format.transfer = g_rand_int_range(random, PXW_TRANSFER_LINEAR, PXW_TRANSFER_HLG + 1);
  if (for_input && chance(random, 0.2))
    format.orientation = g_rand_int_range(random, 2, 9);
  format.gray = for_input && chance(random, 0.15);
  return format;
}

char *describe_format(const PxwFormat *format)
{
  static const char *const layouts[] = {"rgba8", "bgra8", "rgba16", "rgbaf", "planar", "paired"};
  GString *text = g_string_new(layouts[format->layout]);
  g_string_append_printf(text, " opaque=%d gray=%d transfer=%d orientation=%d", format->opaque,
                         format->gray, format->transfer, format->orientation);
  if (format->layout >= PXW_LAYOUT_YUV_PLANAR)
    g_string_append_printf(
        text, " depth=%d high_bits=%d half=%d,%d cosited=%d,%d full=%d matrix=%d", format->depth,
        format->high_bits, format->half_width, format->half_height, format->cosited_x,
        format->cosited_y, format->full_range, format->matrix);
  return g_string_free(text, FALSE);
}
