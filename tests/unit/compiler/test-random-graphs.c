/* Seeded random graphs give the same pictures fused and unfused, at many sizes and strides.
 *
 * PIXWELD_RANDOM_SEED     the first seed
 * PIXWELD_RANDOM_COUNT    how many graphs
 * PIXWELD_RANDOM_SIZES    how many of the sizes below, for a slow device
 * PIXWELD_TEST_DEVICE     as --device
 *
 * On a CPU device, odd seeds run a GPU's loops, and are held against a CPU's unfused ones. */
#include "cli/verify-compare.h"
#include "cli/verify-pixels.h"
#include "devices.h"
#include "guarded-run.h"
#include "random-graph.h"

#define DEFAULT_COUNT 2

typedef struct {
  int least_width, most_width, least_height, most_height;
} SizeRange;

/* A GPU's tiles are up to 128x32, and a CPU's strips up to 1024x128. The first two alone cover the
 * edges and the seams of most tiles. */
static const SizeRange size_ranges[] = {
    {1, 9, 1, 9},       {65, 131, 17, 19}, {1, 1, 1, 1},           {1, 1, 2, 40},
    {2, 140, 1, 1},     {2, 2, 2, 2},      {3, 9, 3, 9},           {15, 17, 15, 17},
    {47, 66, 7, 9},     {95, 127, 3, 18},  {128, 128, 32, 32},     {129, 133, 33, 35},
    {3, 20, 127, 131},  {255, 259, 2, 5},  {511, 515, 2, 5},       {1023, 1024, 2, 3},
    {1025, 1033, 2, 5}, {1, 300, 1, 150},  {1025, 1040, 129, 133},
};

/* How a further input's size follows from the main one's. Each changes how a graph fuses. */
typedef enum {
  SIZE_SAME,
  SIZE_SMALLER,
  SIZE_LARGER,
  SIZE_TALLER_AND_NARROWER,
  N_RELATIONS,
} SizeRelation;

typedef struct {
  PxwFormat format;
  SizeRelation relation;
} InputTraits;

typedef struct {
  GRand *random;
  PxwWay fused, unfused;
  PxwRequest request;
  PxwEngineInput *inputs;
  InputTraits *traits;
  PxwEngineOutput *outputs;
} Trial;

static guint get_setting(const char *variable, guint fallback)
{
  const char *text = g_getenv(variable);
  guint64 value = fallback;
  if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &value, NULL))
    g_error("%s must be a whole number, not '%s'", variable, text);
  return value;
}

static void set_up(Trial *trial, gconstpointer data)
{
  guint32 seed = GPOINTER_TO_UINT(data);
  PxwGraph *graph = draw_graph(seed);
  g_autoptr(GPtrArray) inputs = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  g_autoptr(GPtrArray) outputs = pxw_graph_list_nodes(graph, PXW_NODE_OUTPUT);
  trial->random = g_rand_new_with_seed(~seed);
  trial->fused = (PxwWay){get_engine(seed % 2 == 1), PXW_ENGINE_FUSED};
  trial->unfused = (PxwWay){get_engine(FALSE), PXW_ENGINE_UNFUSED};
  trial->inputs = g_new0(PxwEngineInput, inputs->len);
  trial->traits = g_new0(InputTraits, inputs->len);
  trial->outputs = g_new0(PxwEngineOutput, outputs->len);
  trial->request = (PxwRequest){graph, trial->inputs, inputs->len, trial->outputs, outputs->len};

  for (guint i = 0; i < inputs->len; i++) {
    trial->inputs[i].node = ((const PxwNode *)inputs->pdata[i])->statement->name;
    trial->traits[i].format = draw_format(trial->random, TRUE);
    trial->traits[i].relation = i ? g_rand_int_range(trial->random, 0, N_RELATIONS) : SIZE_SAME;
  }
  for (guint i = 0; i < outputs->len; i++)
    trial->outputs[i] = (PxwEngineOutput){((const PxwNode *)outputs->pdata[i])->statement->name,
                                          draw_format(trial->random, FALSE)};
}

static void tear_down(Trial *trial, gconstpointer data)
{
  for (guint i = 0; i < trial->request.n_inputs; i++)
    g_clear_pointer(&trial->inputs[i].picture, pxw_picture_unref);
  pxw_graph_unref(trial->request.graph);
  g_rand_free(trial->random);
  g_free(trial->inputs);
  g_free(trial->traits);
  g_free(trial->outputs);
}

static void set_picture(Trial *trial, guint input, int width, int height)
{
  const InputTraits *traits = &trial->traits[input];
  if (traits->relation != SIZE_SAME) {
    width = traits->relation == SIZE_LARGER ? width + 5 : (2 * width + 2) / 3;
    height = traits->relation == SIZE_SMALLER ? (height + 1) / 2 : height + 3;
  }
  gboolean sideways = pxw_format_turns_sideways(&traits->format);
  int padding = g_rand_int_range(trial->random, 0, 4) * 3;
  g_clear_pointer(&trial->inputs[input].picture, pxw_picture_unref);
  trial->inputs[input].picture =
      pxw_pattern_new(&traits->format, sideways ? height : width, sideways ? width : height,
                      padding, g_rand_int(trial->random), NULL);
}

/* What went wrong, or NULL. */
static char *check_request(Trial *trial)
{
  g_autoptr(GError) error = NULL;
  g_auto(PxwDifference) difference = {0};
  /* The guarded run has no earlier frames. */
  pxw_engine_forget_past(trial->fused.engine);
  pxw_engine_forget_past(trial->unfused.engine);
  if (!pxw_compare_ways(trial->fused, trial->unfused, &trial->request, &difference, &error))
    return g_strdup(error->message);
  if (difference.node)
    return pxw_difference_describe(&difference);
  if (difference.magnified > 0)
    g_test_message("rounding is magnified in %lu pixels", (gulong)difference.magnified);

  pxw_engine_set_mode(trial->fused.engine, PXW_ENGINE_FUSED);
  g_autoptr(PxwResult) result = pxw_engine_render(trial->fused.engine, &trial->request, &error);
  g_assert_no_error(error);
  return check_guarded_run(pxw_engine_get_device(trial->fused.engine), &trial->request, result,
                           trial->random);
}

/* Comes first, so that it is there after a crash too. */
static void print_trial(const Trial *trial, guint32 seed)
{
  gboolean gpu_shape = pxw_device_get_target(pxw_engine_get_device(trial->fused.engine)).gpu_shape;
  g_test_message("PIXWELD_RANDOM_SEED=%u, %s loops\n%s", seed, gpu_shape ? "GPU" : "CPU",
                 pxw_document_get_text(pxw_graph_get_document(trial->request.graph)));
  for (guint i = 0; i < trial->request.n_inputs; i++) {
    g_autofree char *format = describe_format(&trial->traits[i].format);
    g_test_message("%s: %s relation=%d", trial->inputs[i].node, format, trial->traits[i].relation);
  }
  for (guint i = 0; i < trial->request.n_outputs; i++) {
    g_autofree char *format = describe_format(&trial->outputs[i].format);
    g_test_message("%s: %s", trial->outputs[i].node, format);
  }
}

static void test_graph(Trial *trial, gconstpointer data)
{
  print_trial(trial, GPOINTER_TO_UINT(data));
  PxwRequest *request = &trial->request;
  guint n_sizes = get_setting("PIXWELD_RANDOM_SIZES", G_MAXINT);
  for (gsize i = 0; i < MIN(n_sizes, G_N_ELEMENTS(size_ranges)); i++) {
    const SizeRange *range = &size_ranges[i];
    int width = g_rand_int_range(trial->random, range->least_width, range->most_width + 1);
    int height = g_rand_int_range(trial->random, range->least_height, range->most_height + 1);
    request->frame = (gint64)i;
    request->time = 0.7 * (double)i;
    for (guint k = 0; k < request->n_inputs; k++)
      set_picture(trial, k, width, height);

    g_autofree char *fault = check_request(trial);
    if (fault) {
      g_test_fail_printf("seed %u at %dx%d, frame %zu: %s", GPOINTER_TO_UINT(data), width, height,
                         i, fault);
      return;
    }
  }
}

int main(int argc, char **argv)
{
  init_device_test(&argc, &argv);
  guint first = get_setting("PIXWELD_RANDOM_SEED", 0);
  for (guint seed = first; seed < first + get_setting("PIXWELD_RANDOM_COUNT", DEFAULT_COUNT);
       seed++) {
    g_autofree char *path = g_strdup_printf("/random-graphs/%u", seed);
    g_test_add(path, Trial, GUINT_TO_POINTER(seed), set_up, test_graph, tear_down);
  }
  return finish_device_test();
}
