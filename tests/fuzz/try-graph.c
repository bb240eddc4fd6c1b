#include "try-graph.h"

#include "catalog/lettering.h"
#include "catalog/trust.h"
#include "compiler/compiler.h"
#include "graph/error.h"
#include "graph/notes.h"
#include "support.h"

/* Takes the place of the catalog's, whose result depends on the fonts that are installed. */
GBytes *pxw_lettering_draw(const PxwLettering *lettering, GError **error)
{
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, "There are no fonts here.");
  return NULL;
}

static void check_problems(const PxwDocument *document, const GPtrArray *problems)
{
  gsize length = strlen(pxw_document_get_text(document));
  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    g_assert_cmpuint(problem->span.start, <=, problem->span.end);
    g_assert_cmpuint(problem->span.end, <=, length);
    check_message(problem->message);
  }
}

static gboolean value_leaves_folder(const PxwExpr *value)
{
  if (!value)
    return FALSE;
  for (guint i = 0; i < value->n_operands; i++)
    if (value_leaves_folder(value->operands[i]))
      return TRUE;
  return value->kind == PXW_EXPR_STRING && !strchr(value->text, '\n') &&
         (g_path_is_absolute(value->text) || strstr(value->text, ".."));
}

/* Checking a graph reads the LUTs that it names, and only the working folder is ours. */
static gboolean leaves_folder(const GPtrArray *statements)
{
  for (guint i = 0; statements && i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (value_leaves_folder(statement->value) || leaves_folder(statement->body))
      return TRUE;
    for (guint k = 0; k < statement->arguments->len; k++)
      if (value_leaves_folder(g_array_index(statement->arguments, PxwArgument, k).value))
        return TRUE;
  }
  return FALSE;
}

/* The options follow from the text, so that a finding is a plain graph file. */
static guint take_choice(guint *hash, guint count)
{
  guint choice = *hash % count;
  *hash /= count;
  return choice;
}

static PxwFormat choose_format(guint *hash)
{
  static const char *const names[] = {"rgba8", "rgbx8", "nv12", "i420"};
  PxwFormat format;
  g_assert_true(pxw_format_from_name(names[take_choice(hash, G_N_ELEMENTS(names))], &format));
  return format;
}

static PxwCompileOptions choose_options(guint *hash)
{
  static const PxwTarget targets[] = {
      {.max_group_size = 4096, .local_memory = 1 << 20, .vector_lanes = 8},
      {.gpu_shape = TRUE, .max_group_size = 256, .local_memory = 32 << 10, .vector_lanes = 1},
  };
  static const PxwCompileOptions ways[] = {
      {0},
      {.no_fuse = TRUE},
      {.sizes_vary = TRUE},
      {.reduction = 2},
      {.openness = PXW_OPEN_FAST},
      {.openness = PXW_OPEN_GENERAL},
  };
  PxwCompileOptions options = ways[take_choice(hash, G_N_ELEMENTS(ways))];
  options.target = targets[take_choice(hash, G_N_ELEMENTS(targets))];
  return options;
}

static const char *name_at(const GPtrArray *nodes, guint index)
{
  return ((const PxwNode *)nodes->pdata[index])->statement->name;
}

static void try_compiling(PxwGraph *graph, guint hash)
{
  g_autoptr(GPtrArray) sources = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  g_autoptr(GPtrArray) sinks = pxw_graph_list_nodes(graph, PXW_NODE_OUTPUT);
  if (sinks->len == 0)
    return;

  PxwCompileOptions options = choose_options(&hash);
  g_autofree PxwCompileInput *inputs = g_new(PxwCompileInput, sources->len);
  g_autofree PxwCompileOutput *outputs = g_new(PxwCompileOutput, sinks->len);
  for (guint i = 0; i < sources->len; i++)
    inputs[i] = (PxwCompileInput){name_at(sources, i), choose_format(&hash), 385, 289};
  for (guint i = 0; i < sinks->len; i++)
    outputs[i] = (PxwCompileOutput){name_at(sinks, i), choose_format(&hash)};
  options.inputs = inputs;
  options.n_inputs = sources->len;
  options.outputs = outputs;
  options.n_outputs = sinks->len;
  options.listing = PXW_LISTING_READABLE;

  g_autoptr(GError) error = NULL;
  g_autoptr(PxwCompiled) compiled = pxw_compile(graph, &options, &error);
  check_outcome(compiled, error);
}

void try_graph(const char *text)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(text, NULL);
  g_assert_cmpstr(pxw_document_get_text(document), ==, text);
  check_problems(document, pxw_document_get_problems(document));
  g_array_unref(pxw_notes_list(document));
  if (leaves_folder(pxw_document_get_statements(document)))
    return;

  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  check_problems(document, pxw_graph_get_problems(graph));
  g_autoptr(GError) error = NULL;
  gboolean sound = pxw_graph_check(graph, &error);
  check_outcome(sound ? graph : NULL, error);
  g_ptr_array_unref(pxw_trust_list(graph, NULL));
  /* The editor compiles the sound part of a graph with problems. */
  try_compiling(graph, g_str_hash(text));
}
