/* Sends the engine's pictures down every display route on the default device, compares what a
 * second GL context reads with the engine's own download, and prints the time each route takes.
 *
 *   check-routes egl|gles|glx
 *
 * A route that the drivers do not offer is listed with its reason; wrong pixels give status 1. */
#include <stdlib.h>

#include "display/display.h"
#include "engine/engine.h"
#include "engine/median.h"
#include "gl-fixture.h"
#include "noise.h"

#define N_TIMINGS 21

static const char graph_text[] = "pixweld 1\n"
                                 "src = input()\n"
                                 "vivid = saturation(src, amount=1.3)\n"
                                 "out = output(vivid)\n";

static const struct {
  int width, height;
  gboolean opaque;
} cases[] = {
    {1, 1, FALSE},       {385, 289, FALSE}, {1921, 1081, TRUE}, {3840, 2160, TRUE},
    {3840, 2160, FALSE}, {385, 289, TRUE},  {40000, 3, FALSE}, /* too wide for a texture */
};

typedef struct {
  GlFixture *gl;
  PxwGraph *graph;
  PxwDisplay *display;
  PxwEngine *engine;
} Rig;

static void exit_on(const GError *error)
{
  if (!error)
    return;
  g_printerr("%s\n", error->message);
  exit(EXIT_FAILURE);
}

static PxwResult *render(Rig *rig, PxwPicture *picture, gboolean on_device)
{
  PxwRequest request = {
      .graph = rig->graph,
      .inputs = &(PxwEngineInput){"src", picture},
      .n_inputs = 1,
      .outputs = &(PxwEngineOutput){.node = "out", .on_device = on_device},
      .n_outputs = 1,
  };
  g_autoptr(GError) error = NULL;
  PxwResult *result = pxw_engine_render(rig->engine, &request, &error);
  exit_on(error);
  return result;
}

/* `ms` is the time from the last kernel to a finished texture. */
static PxwDisplayImage *show(Rig *rig, PxwPicture *picture, double *ms)
{
  g_autoptr(PxwResult) result = render(rig, picture, pxw_display_wants_on_device(rig->display));
  gboolean opaque = pxw_compiled_get_output(result->compiled, 0).opaque;
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  PxwDisplayImage *image = pxw_display_present(rig->display, result->outputs[0], opaque, 1, &error);
  *ms = (double)(g_get_monotonic_time() - start) / 1000 + result->times.download;
  exit_on(error);
  return image;
}

static gsize compare(Rig *rig, const PxwDisplayImage *image, PxwPicture *picture)
{
  g_autoptr(PxwResult) result = render(rig, picture, FALSE);
  return gl_fixture_count_differences(rig->gl, image, pxw_picture_get_frame(result->outputs[0]));
}

static gboolean check_case(Rig *rig, int width, int height, gboolean opaque)
{
  g_autoptr(PxwPicture) first = noise_new(width, height, opaque, 1);
  g_autoptr(PxwPicture) second = noise_new(width, height, opaque, 2);
  double ms[N_TIMINGS];
  /* The first is held throughout: later ones must not disturb it. */
  g_autoptr(PxwDisplayImage) held = show(rig, first, &ms[0]);
  g_autoptr(PxwDisplayImage) last = NULL;
  for (int i = 0; i < N_TIMINGS; i++) {
    g_clear_pointer(&last, pxw_display_image_unref);
    last = show(rig, i == N_TIMINGS - 1 ? second : first, &ms[i]);
  }
  gsize wrong = compare(rig, held, first) + compare(rig, last, second);
  g_print("  %5dx%-4d %-11s %7.2f ms  %" G_GSIZE_FORMAT " bytes differ\n", width, height,
          opaque ? "opaque" : "translucent", pxw_median(ms, N_TIMINGS), wrong);
  return wrong == 0;
}

static gboolean check_route(Rig *rig, const PxwDeviceInfo *info, const char *id)
{
  g_autoptr(GError) error = NULL;
  g_setenv("PIXWELD_DISPLAY_ROUTE", id, TRUE);
  g_autoptr(PxwDevice) device = pxw_display_open_device(rig->display, info, &error);
  exit_on(error);
  if (!g_str_equal(pxw_display_get_route_id(rig->display), id)) {
    g_print("%s: not available\n%s\n", id, pxw_display_get_route_details(rig->display));
    return TRUE;
  }
  g_print("%s:\n", id);
  rig->engine = pxw_engine_new(device, PXW_ENGINE_FUSED, &error);
  exit_on(error);
  gboolean right = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    right &= check_case(rig, cases[i].width, cases[i].height, cases[i].opaque);
  g_clear_pointer(&rig->engine, pxw_engine_free);
  return right;
}

static GlFixture *open_gl(const char *name)
{
  static const char *const names[] = {
      [GL_FIXTURE_EGL] = "egl",
      [GL_FIXTURE_EGL_ES] = "gles",
      [GL_FIXTURE_GLX] = "glx",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(name, names[i]))
      return gl_fixture_new((GlFixtureKind)i);
  return NULL;
}

int main(int argc, char **argv)
{
  static const char *const routes[] = {"gl-sharing", "external-memory", "host", "pixels"};
  g_autoptr(GlFixture) gl = argc == 2 ? open_gl(argv[1]) : NULL;
  if (!gl) {
    g_printerr("Usage: check-routes egl|gles|glx, where such a context can be made\n");
    return 2;
  }
  PxwGlContext context = gl_fixture_lend(gl);
  g_autoptr(PxwDisplay) display = pxw_display_new(&context, NULL, NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(graph_text, NULL);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  g_autoptr(GError) error = NULL;
  const PxwDeviceInfo *info = pxw_device_find(NULL, &error);
  exit_on(error);
  g_print("%s, driver %s, %s\n", info->name, info->driver_version, argv[1]);

  Rig rig = {.gl = gl, .graph = graph, .display = display};
  gboolean right = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(routes); i++)
    right &= check_route(&rig, info, routes[i]);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
