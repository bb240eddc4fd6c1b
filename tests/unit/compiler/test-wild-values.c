/* Built-in nodes, internal ones too, stay inside their buffers and come to an end, whatever values
 * and pictures they get. The buffers are those of fenced-buffers.c, so a failure is a crash.
 *
 * PIXWELD_WILD_NODES   "all", or names with spaces between; else those that index or loop by data
 * PIXWELD_WILD_ROUNDS  how many calls of each. Those from the tenth on also take measurements
 * PIXWELD_WILD_FUSED   if set, fused kernels, which must be built anew for many values */
#include <glib/gstdio.h>
#include <signal.h>

#include "catalog/catalog.h"
#include "cli/verify-pixels.h"
#include "devices.h"
#include "support.h"

#define USUAL_NODES "count_tiles_in_turn distance_between_anchors lut median_by_blocks text"
/* Each set of measured parameters has a program of its own. */
#define UNMEASURED_ROUNDS 9
#define MAX_PIXELS (1 << 21)
#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

/* `wild` has infinities, NaNs, and huge numbers of either sign. `moving` changes its size. */
#define PICTURES                                                                                   \
  "huge = color_matrix(src, matrix=[1e38, -1e38, 0, 0, 1e12, -1e12, -9, 0, 9])\n"                  \
  "wild = color_matrix(huge, matrix=[9, 0, 0, 0, -1, 0, 9e9, 0, 1], offset=[0, 0, 0.5])\n"         \
  "moving = cut_anywhere(wild, width=2 + 68 * frame, height=9 - 8 * frame)\n"                      \
  "stats = statistics(src)\n"

static const char wild_cube[] = "LUT_3D_SIZE 2\nDOMAIN_MIN -3e38 0 0\nDOMAIN_MAX 3e38 1e-38 1\n"
                                "3e38 -3e38 0\n-3e38 3e38 0\n0 0 0\n1 1 1\n"
                                "3e38 3e38 3e38\n0 0 0\n-3e38 0 0\n1e-45 0 0\n";
static char *cube_path;

/* Literals out of range are refused, so all are computed. */
static void append_number(GString *call, GRand *random, guint round)
{
  static const char *const numbers[] = {"0/0", "1/0",   "-1/0", "1e30", "-1e30", "2147483648",
                                        "-1",  "1e-40", "0",    "0.5",  "2",     "37"};
  const char *number = PICK(random, numbers);
  if (round >= UNMEASURED_ROUNDS && g_rand_boolean(random))
    g_string_append_printf(call, "stats.mean * (%s)", number);
  else if (round % 3 == 1)
    g_string_append_printf(call, "frame > 0 ? %s : 1", number);
  else if (round % 3 == 2)
    g_string_append_printf(call, "min(sin(1e308 * frame * 9), %s)", number); /* NaN, within -1..1 */
  else
    g_string_append_printf(call, "0 + %s", number);
}

static void append_list(GString *call, GRand *random, guint round, guint length)
{
  for (guint i = 0; i < length; i++) {
    g_string_append(call, i > 0 ? ", " : "[");
    append_number(call, random, round);
  }
  g_string_append_c(call, ']');
}

static void append_argument(GString *call, GRand *random, guint round, const PxwParam *param)
{
  static const char *const texts[] = {"", "{}{}{}{}", "a{}b\\n{}\\n\\n{}c\\n{}\\nd",
                                      "\\u05d0{}\\u0301\\u202e{}\\ufffc{"};
  g_string_append_printf(call, "%s=", param->name);
  if (param->type == PXW_PARAM_CHOICE) {
    int count = (int)g_strv_length(param->choices);
    g_string_append_printf(call, "\"%s\"", param->choices[g_rand_int_range(random, 0, count)]);
  } else if (param->type == PXW_PARAM_TEXT) {
    g_string_append_printf(call, "\"%s\"", param->file ? cube_path : PICK(random, texts));
  } else if (param->type == PXW_PARAM_COLOR) {
    append_list(call, random, round, 4);
  } else if (param->type == PXW_PARAM_LIST) {
    guint odd_or_even = 2 * g_rand_int_range(random, 1, 6) - round % 2;
    append_list(call, random, round, param->length ? param->length : odd_or_even);
  } else {
    append_number(call, random, round);
  }
  g_string_append(call, ", ");
}

/* Some parameters keep their defaults, or most calls would be refused for one of them. */
static char *draw_statements(const PxwNodeType *type, GRand *random, guint round)
{
  static const char *const pictures[] = {"src", "huge", "wild", "moving"};
  GString *text = g_string_new(PICTURES);
  g_string_append_printf(text, "tried = %s(", type->name);
  for (guint i = 0; i < type->inputs->len; i++)
    g_string_append_printf(text, "%s, ", PICK(random, pictures));
  for (guint i = 0; i < type->params->len; i++)
    if (g_rand_int_range(random, 0, 3) > 0)
      append_argument(text, random, round, &g_array_index(type->params, PxwParam, i));
  if (g_str_has_suffix(text->str, ", "))
    g_string_truncate(text, text->len - 2);
  gboolean number = g_array_index(type->outputs, PxwOutput, 0).number;
  g_string_append_printf(text, ")\nout = output(%s)", number ? "shown" : "tried");
  if (number)
    g_string_append(text, "\nshown = gain(src, amount=tried)");
  return g_string_free(text, FALSE);
}

/* FALSE if the graph is refused, which is a sound answer too. */
static gboolean draw_frames(PxwEngine *engine, PxwGraph *graph, guint round)
{
  static const int sizes[][2] = {{1, 1}, {64, 4}, {1, 7}, {33, 25}, {1, 1}, {2, 1}, {4, 2}};
  const int *size = sizes[round % G_N_ELEMENTS(sizes)];
  const PxwFormat format = {.layout = PXW_LAYOUT_RGBAF};
  g_autoptr(PxwPicture) picture = pxw_pattern_new(&format, size[0], size[1], 0, 1, NULL);
  PxwRequest request = {graph, &(PxwEngineInput){"src", picture}, 1,
                        &(PxwEngineOutput){"out", format}, 1};
  g_test_message("at %dx%d", size[0], size[1]);

  PxwImageInfo info;
  if (!pxw_graph_check(graph, NULL) || !pxw_request_describe(&request, &info, NULL) ||
      (gint64)info.width * info.height > MAX_PIXELS)
    return FALSE;
  pxw_engine_forget_past(engine);
  for (; request.frame < 2; request.frame++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwResult) result = pxw_engine_render(engine, &request, &error);
    if (!result) {
      g_test_message("%s", error->message);
      return FALSE;
    }
  }
  return TRUE;
}

static void test_node(gconstpointer data)
{
  const PxwNodeType *type = data;
  const char *setting = g_getenv("PIXWELD_WILD_ROUNDS");
  guint rounds = setting ? g_ascii_strtoull(setting, NULL, 10) : UNMEASURED_ROUNDS, drawn = 0;
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(type->name));
  PxwEngine *engine = get_engine(FALSE);
  pxw_engine_set_mode(engine,
                      g_getenv("PIXWELD_WILD_FUSED") ? PXW_ENGINE_FUSED : PXW_ENGINE_UNFUSED);

  g_close(g_file_open_tmp("wild-XXXXXX.cube", &cube_path, NULL), NULL);
  g_assert_true(g_file_set_contents(cube_path, wild_cube, -1, NULL));

  for (guint round = 0; round < rounds; round++) {
    g_autofree char *statements = draw_statements(type, random, round);
    g_test_message("%s", statements + strlen(PICTURES)); /* first, in case of a crash */
    g_autoptr(PxwGraph) graph = make_graph(statements);
    drawn += draw_frames(engine, graph, round);
  }
  g_remove(cube_path);
  g_free(cube_path);
  g_test_message("%u of %u calls were drawn", drawn, rounds);
  if (drawn == 0)
    g_test_fail_printf("Every call of '%s' was refused.", type->name);
}

/* Without this, the others would pass on a device that copies the buffers. */
static void test_a_stray_read_is_noticed(void)
{
  if (pxw_device_get_info(pxw_engine_get_device(get_engine(FALSE)))->kind != PXW_DEVICE_CPU) {
    g_test_skip("Only a CPU runs into the fences.");
  } else if (g_test_subprocess()) {
    (void)signal(SIGSEGV, SIG_DFL); /* or a sanitizer would report it */
    g_autoptr(PxwGraph) graph = make_graph("tried = code(src, \"Pixel f(Pixel p, Table t) { p.r = "
                                           "t.values[4096]; return p; }\", t=[1])\n"
                                           "out = output(tried)");
    draw_frames(get_engine(FALSE), graph, 0);
  } else {
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_failed();
  }
}

static gboolean has_kernels(const PxwNodeType *type)
{
  return type->kind != PXW_NODE_INPUT && type->kind != PXW_NODE_OUTPUT &&
         type->kind != PXW_NODE_REPEAT && type->kind != PXW_NODE_MEASURE &&
         !g_str_equal(type->name, "code");
}

int main(int argc, char **argv)
{
  init_device_test(&argc, &argv);
  const char *setting = g_getenv("PIXWELD_WILD_NODES");
  if (!setting)
    g_test_add_func("/wild-values/a-stray-read-is-noticed", test_a_stray_read_is_noticed);
  g_auto(GStrv) names = g_strsplit(setting ? setting : USUAL_NODES, " ", -1);
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    g_autofree char *path = g_strconcat("/wild-values/", type->name, NULL);
    if (has_kernels(type) &&
        (g_strcmp0(setting, "all") == 0 || g_strv_contains((const char **)names, type->name)))
      g_test_add_data_func(path, type, test_node);
  }
  return finish_device_test();
}
