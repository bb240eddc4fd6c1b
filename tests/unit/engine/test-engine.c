/* Graphs on frames in memory, in both loop shapes: on a CPU device the first works in place, and
 * the second takes a GPU's route through pinned memory. */
#include "device-fixture.h"
#include "engine/copy.h"
#include "engine/engine.h"
#include "engine/library.h"
#include "graph/error.h"
#include "runtime/programs.h"

#define WIDTH 37
#define HEIGHT 5
#define ROW_BYTES ((gsize)WIDTH * 4)
#define STRIDE (ROW_BYTES + 12)

typedef struct {
  PxwDevice *device;
  PxwEngine *engine;
  PxwEngineInput input;
  PxwEngineOutput output;
  PxwRequest request;
} Fixture;

static int n_live_pictures;

static guint8 sample_at(int seed, int x, int y, int channel)
{
  return channel == 3 ? 255 : (guint8)((seed + x * 3 + y * 7 + channel * 11) % 100);
}

static void release_pixels(gpointer pixels)
{
  n_live_pictures--;
  g_free(pixels);
}

/* Rows are padded, but for the last. */
static void set_picture(Fixture *f, int seed, int height)
{
  guint8 *pixels = g_malloc0(STRIDE * (height - 1) + ROW_BYTES);
  for (int y = 0; y < height; y++)
    for (int i = 0; i < WIDTH * 4; i++)
      pixels[y * STRIDE + i] = sample_at(seed, i / 4, y, i % 4);
  PxwFrame frame = {.width = WIDTH, .height = height, .planes = {pixels}, .strides = {STRIDE}};
  g_clear_pointer(&f->input.picture, pxw_picture_unref);
  f->input.picture = pxw_picture_wrap(&frame, release_pixels, pixels);
  n_live_pictures++;
}

static void set_graph(Fixture *f, const char *statements)
{
  g_autofree char *text = g_strconcat("pixweld 1\nsrc = input()\n", statements, "\n", NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "test.weld");
  g_clear_pointer(&f->request.graph, pxw_graph_unref);
  f->request.graph = pxw_graph_new(document);
}

static void set_up(Fixture *f, gconstpointer shape)
{
  g_autoptr(GError) error = NULL;
  f->device = device_fixture_get(shape);
  f->engine = pxw_engine_new(f->device, PXW_ENGINE_FUSED, &error);
  g_assert_no_error(error);
  f->input.node = "src";
  f->output.node = "look";
  f->request = (PxwRequest){NULL, &f->input, 1, &f->output, 1};
  set_graph(f, "look = gain(src, amount=2)");
  set_picture(f, 0, HEIGHT);
}

static void tear_down(Fixture *f, gconstpointer shape)
{
  g_clear_pointer(&f->engine, pxw_engine_free);
  pxw_picture_unref(f->input.picture);
  pxw_graph_unref(f->request.graph);
  g_assert_cmpint(n_live_pictures, ==, 0);
}

static void check_pixels(const PxwFrame *frame, int seed, int gain)
{
  g_assert_cmpint(frame->width, ==, WIDTH);
  for (int y = 0; y < frame->height; y++) {
    const guint8 *row = (const guint8 *)frame->planes[0] + y * frame->strides[0];
    for (int i = 0; i < WIDTH * 4; i++)
      g_assert_cmpint(row[i], ==,
                      MIN(255, sample_at(seed, i / 4, y, i % 4) * MAX(gain, i % 4 == 3)));
  }
}

static PxwResult *render(Fixture *f)
{
  g_autoptr(GError) error = NULL;
  PxwResult *result = pxw_engine_render(f->engine, &f->request, &error);
  g_assert_no_error(error);
  return result;
}

/* Returns whether the fused tier drew it. */
static gboolean render_and_check(Fixture *f, int seed, int gain)
{
  g_autoptr(PxwResult) result = render(f);
  check_pixels(pxw_picture_get_frame(result->outputs[0]), seed, gain);
  return result->fused;
}

static void test_frames_in_flight(Fixture *f, gconstpointer shape)
{
  enum {
    N_FRAMES = 8
  };
  set_graph(f, "look = gain(src, amount=frame)");
  PxwResult *results[N_FRAMES];
  for (int submitted = 0, collected = 0; collected < N_FRAMES;) {
    if (submitted < N_FRAMES && pxw_engine_count_in_flight(f->engine) < PXW_ENGINE_DEPTH) {
      set_picture(f, submitted, HEIGHT);
      f->request.frame = submitted;
      f->request.tag = &results[submitted++];
      g_assert_true(pxw_engine_submit(f->engine, &f->request, NULL));
      g_assert_cmpint(n_live_pictures, <=, PXW_ENGINE_DEPTH);
    } else {
      results[collected++] = pxw_engine_collect(f->engine, NULL);
    }
  }

  /* Results outlive the engine, which drops the frame that is still in flight. */
  g_assert_true(pxw_engine_submit(f->engine, &f->request, NULL));
  g_clear_pointer(&f->engine, pxw_engine_free);
  for (int i = 0; i < N_FRAMES; i++) {
    g_assert_true(results[i]->tag == &results[i]);
    g_assert_cmpint(results[i]->frame, ==, i);
    check_pixels(pxw_picture_get_frame(results[i]->outputs[0]), i, i);
    pxw_result_free(results[i]);
  }
}

static gpointer release_result(gpointer result)
{
  pxw_result_free(result);
  return NULL;
}

static void test_still_and_output_memory_are_reused(Fixture *f, gconstpointer shape)
{
  PxwResult *first = render(f);
  const void *memory = pxw_picture_get_frame(first->outputs[0])->planes[0];
  if (g_str_equal(shape, "gpu"))
    g_assert_cmpfloat(first->times.upload, >, 0);
  g_thread_join(g_thread_new("sink", release_result, first));

  g_autoptr(PxwResult) second = render(f);
  const PxwFrame *frame = pxw_picture_get_frame(second->outputs[0]);
  check_pixels(frame, 0, 2);
  g_assert_true(frame->planes[0] == memory);
  g_assert_cmpfloat(second->times.upload, ==, 0);
  g_assert_cmpfloat(second->times.per_kernel[0], ==, second->times.kernels);
}

static void test_numbers_and_sizes_build_nothing(Fixture *f, gconstpointer shape)
{
  render_and_check(f, 0, 2);
  guint builds = pxw_device_count_builds(f->device);
  set_graph(f, "look = gain(src, amount=3)");
  render_and_check(f, 0, 3);

  set_picture(f, 1, HEIGHT * 9);
  g_autoptr(PxwResult) result = render(f);
  g_assert_cmpint(pxw_picture_get_frame(result->outputs[0])->height, ==, (gint64)HEIGHT * 9);
  check_pixels(pxw_picture_get_frame(result->outputs[0]), 1, 3);
  g_assert_cmpuint(pxw_device_count_builds(f->device), ==, builds);
}

static void test_output_on_the_device(Fixture *f, gconstpointer shape)
{
  f->output.on_device = TRUE;
  g_autoptr(PxwResult) result = render(f);
  PxwFrame frame = *pxw_picture_get_frame(result->outputs[0]);
  g_assert_null(frame.planes[0]);
  g_assert_cmpuint(frame.strides[0] % PXW_GPU_ROW_ALIGNMENT, ==, 0);

  gsize size = frame.strides[0] * frame.height;
  g_autofree guint8 *pixels = g_malloc0(size);
  cl_command_queue queue = pxw_device_create_queue(f->device, NULL);
  clEnqueueReadBuffer(queue, pxw_picture_get_mem(result->outputs[0], 0), CL_TRUE, 0, size, pixels,
                      0, NULL, NULL);
  clReleaseCommandQueue(queue);
  frame.planes[0] = pixels;
  check_pixels(&frame, 0, 2);
}

/* Its rows are narrower than those on the device. */
static void test_pinned_input(Fixture *f, gconstpointer shape)
{
  const PxwFrame *plain = pxw_picture_get_frame(f->input.picture);
  PxwPicture *pinned = pxw_engine_new_pinned_picture(f->engine, plain);
  pxw_copy_frame(pxw_picture_get_frame(pinned), plain);
  pxw_picture_unref(f->input.picture);
  f->input.picture = pinned;
  render_and_check(f, 0, 2);
}

static void test_bands_for_the_device(Fixture *f, gconstpointer shape)
{
  set_picture(f, 0, 7001);
  g_autoptr(PxwResult) result = render(f);
  g_assert_cmpuint(result->n_bands, >, 2);
  check_pixels(pxw_picture_get_frame(result->outputs[0]), 0, 2);
  test_output_on_the_device(f, shape);
}

static void check_refused(Fixture *f, PxwError code, const char *words)
{
  g_autoptr(GError) error = NULL;
  g_assert_false(pxw_engine_submit(f->engine, &f->request, &error));
  g_assert_error(error, PXW_ERROR, (int)code);
  g_assert_nonnull(strstr(error->message, words));
  g_assert_cmpuint(pxw_engine_count_in_flight(f->engine), ==, 0);
}

static void test_goes_on_after_errors(Fixture *f, gconstpointer shape)
{
  set_graph(f, "look = gian(src)");
  check_refused(f, PXW_ERROR_GRAPH, "gian");
  g_assert_null(pxw_engine_get_compiled(f->engine));

  set_graph(f, "look = gain(src, amount=2)");
  g_autoptr(PxwPicture) whole = f->input.picture;
  PxwFrame cramped = *pxw_picture_get_frame(whole);
  cramped.strides[0] = ROW_BYTES - 4;
  f->input.picture = pxw_picture_wrap(&cramped, NULL, NULL);
  check_refused(f, PXW_ERROR_USAGE, "stride");

  set_picture(f, 4, HEIGHT);
  render_and_check(f, 4, 2);
}

static void report_ready(gpointer queue)
{
  g_async_queue_push(queue, queue);
}

static void test_two_tiers(Fixture *f, gconstpointer shape)
{
  pxw_engine_set_mode(f->engine, PXW_ENGINE_UNFUSED);
  g_assert_false(render_and_check(f, 0, 2));

  g_autoptr(GAsyncQueue) ready = g_async_queue_new();
  pxw_engine_set_ready_func(f->engine, report_ready, ready);
  pxw_engine_set_mode(f->engine, PXW_ENGINE_TWO_TIERS);
  guint builds = pxw_device_count_builds(f->device);
  set_graph(f, "twice = gain(src, amount=2)\nlook = gain(twice, amount=3)");
  g_assert_false(render_and_check(f, 0, 6));
  g_assert_cmpuint(pxw_compiled_get_kernels(pxw_engine_get_compiled(f->engine))->len, ==, 1);

  g_async_queue_pop(ready);
  g_assert_true(render_and_check(f, 0, 6));
  set_graph(f, "twice = gain(src, amount=2)\nlook = gain(twice, amount=4)");
  g_assert_true(render_and_check(f, 0, 8));
  g_assert_cmpuint(pxw_device_count_builds(f->device), ==, builds + 1);
  pxw_engine_set_ready_func(f->engine, NULL, NULL);
}

static PxwCompiled *compile_unfused(const Fixture *f)
{
  const PxwCompileOptions options = {
      .target = pxw_device_get_target(f->device),
      .inputs = &(PxwCompileInput){"src", .width = WIDTH, .height = HEIGHT},
      .n_inputs = 1,
      .outputs = &(PxwCompileOutput){"look"},
      .n_outputs = 1,
      .no_fuse = TRUE,
  };
  return pxw_compile(f->request.graph, &options, NULL);
}

static void set_sigma(Fixture *f, int sigma)
{
  g_autofree char *statement = g_strdup_printf("look = gaussian_blur(src, sigma=%d)", sigma);
  set_graph(f, statement);
}

static void test_dragging_never_waits(Fixture *f, gconstpointer shape)
{
  pxw_engine_set_mode(f->engine, PXW_ENGINE_TWO_TIERS);
  set_sigma(f, 2);
  g_autoptr(PxwResult) first = render(f);
  g_assert_true(first->fused); /* from cold, that is the shorter wait */
  g_assert_cmpuint(pxw_engine_count_waits(f->engine), ==, 1);

  /* It plays on while the general kernels are built. */
  g_autoptr(PxwCompiled) unfused = compile_unfused(f);
  const PxwPlan *plan = pxw_compiled_get_plan(unfused);
  for (int i = 0; i < plan->n_programs; i++)
    while (!pxw_programs_is_ready(pxw_device_get_programs(f->device), plan->programs[i])) {
      f->request.frame++;
      pxw_result_free(render(f));
      g_usleep(G_USEC_PER_SEC / 30);
    }

  for (int sigma = 0; sigma <= 500; sigma += 1 + sigma / 8) {
    set_sigma(f, sigma);
    pxw_result_free(render(f));
  }
  g_assert_cmpuint(pxw_engine_count_waits(f->engine), ==, 1);
}

static void test_library_covers_an_unfused_graph(Fixture *f, gconstpointer shape)
{
  set_graph(f, "sharp = unsharp(src, sigma=3)\nlook = blend(src, sharp, mode=\"screen\")");
  g_autoptr(PxwCompiled) compiled = compile_unfused(f);
  const PxwPlan *plan = pxw_compiled_get_plan(compiled);

  g_autoptr(GPtrArray) recipes = pxw_library_list_recipes(f->device, NULL);
  g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < recipes->len; i++)
    g_assert_true(g_hash_table_add(sources, (gpointer)pxw_recipe_get_source(recipes->pdata[i])));
  for (int i = 0; i < plan->n_programs; i++)
    g_assert_true(g_hash_table_contains(sources, plan->programs[i]));
}

static void add_test(const char *name, const char *shape, void (*test)(Fixture *, gconstpointer))
{
  g_autofree char *path = g_strdup_printf("/engine/%s/%s", shape, name);
  g_test_add(path, Fixture, shape, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
  device_fixture_init(&argc, &argv);
  g_setenv("PIXWELD_MEMORY_LIMIT", "1", TRUE); /* so that a tall picture needs bands */

  const char *shapes[] = {"cpu", "gpu"};
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    add_test("frames-in-flight", shapes[i], test_frames_in_flight);
    add_test("still-and-output-memory-are-reused", shapes[i],
             test_still_and_output_memory_are_reused);
    add_test("numbers-and-sizes-build-nothing", shapes[i], test_numbers_and_sizes_build_nothing);
    add_test("output-on-the-device", shapes[i], test_output_on_the_device);
    add_test("bands-for-the-device", shapes[i], test_bands_for_the_device);
    add_test("goes-on-after-errors", shapes[i], test_goes_on_after_errors);
    add_test("library-covers-an-unfused-graph", shapes[i], test_library_covers_an_unfused_graph);
  }
  add_test("pinned-input", "gpu", test_pinned_input);
  add_test("dragging-never-waits", "cpu", test_dragging_never_waits);
  add_test("two-tiers", "cpu", test_two_tiers);
  return device_fixture_run();
}
