/* Edits or plays editor-speed.weld in the real window, and prints how fast that shows. */
#include <time.h>

#include "application.h"
#include "engine/median.h"
#include "graph/edit.h"
#include "graph/literal.h"
#include "model/commands.h"
#include "runtime/workshop.h"
#include "window-private.h"

#define SLIDER_STEPS 41
#define QUIET_MS 1500
#define IDLE_MS 3000
#define PLAY_MS 5000

typedef struct {
  PxwWindow *window;
  gboolean compiled, drawn, shown; /* in this order, since the last edit */
  guint n_pictures, n_paints;
  guint last_shown, n_shown; /* of those pictures */
} Bench;

static gint64 woke, longest_stall;

/* The UI thread is busy from one poll to the next. */
static gint timed_poll(GPollFD *fds, guint n_fds, gint timeout)
{
  if (woke > 0)
    longest_stall = MAX(longest_stall, g_get_monotonic_time() - woke);
  gint result = g_poll(fds, n_fds, timeout);
  woke = g_get_monotonic_time();
  return result;
}

static double to_ms(gint64 span)
{
  return (double)span / G_TIME_SPAN_MILLISECOND;
}

static void on_compiled(Bench *bench)
{
  bench->compiled = TRUE;
}

static void on_picture(Bench *bench)
{
  bench->drawn = bench->compiled;
  bench->n_pictures++;
}

static void on_painted(Bench *bench)
{
  bench->shown = bench->drawn;
  bench->n_paints++;
  bench->n_shown += bench->last_shown != bench->n_pictures;
  bench->last_shown = bench->n_pictures;
}

static void iterate(const Bench *bench)
{
  const GError *error = pxw_playback_get_error(bench->window->playback);
  if (error)
    g_error("%s", error->message);
  g_main_context_iteration(NULL, TRUE);
}

static gboolean raise_flag(gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void run_for(const Bench *bench, guint milliseconds)
{
  gboolean over = FALSE;
  g_timeout_add(milliseconds, raise_flag, &over);
  while (!over)
    iterate(bench);
}

/* Until the picture is sharp, drawn in that tier, and no more come. */
static void come_to_rest(const Bench *bench, PxwPreviewTier tier)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(bench->window->playback);
  guint before;
  do {
    before = bench->n_pictures;
    run_for(bench, QUIET_MS);
  } while (bench->n_pictures != before || status->tier != tier || status->reduction > 1);
}

static gint64 begin_edit(Bench *bench)
{
  bench->compiled = bench->drawn = bench->shown = FALSE;
  return g_get_monotonic_time();
}

static double await_picture(const Bench *bench, gint64 start)
{
  while (!bench->shown)
    iterate(bench);
  return to_ms(g_get_monotonic_time() - start);
}

static void print_times(const char *what, double *times, guint count, int target)
{
  double median = pxw_median(times, count);
  g_print("%-20s %6.1f ms median, %.1f at worst, of %u (target %d)\n", what, median,
          times[count - 1], count, target);
}

static void time_slider(Bench *bench)
{
  double times[SLIDER_STEPS];
  for (guint i = 0; i < SLIDER_STEPS; i++) {
    g_autofree char *value = g_strdup_printf("1.%03u", 301 + 10 * i);
    gint64 start = begin_edit(bench);
    pxw_command_set_value(bench->window->workspace, "color", "amount", value, TRUE);
    times[i] = await_picture(bench, start);
  }
  pxw_workspace_end_gesture(bench->window->workspace);
  print_times("slider to picture", times, SLIDER_STEPS, 50);
  g_print("%-20s 1/%d\n", "size while dragging",
          pxw_playback_get_status(bench->window->playback)->reduction);
}

/* Each wire passes one node by, which gives fused kernels that have not been built. */
static void time_rewires(Bench *bench)
{
  static const char *const wires[][2] = {{"curve", "src"},
                                         {"punch", "light"},
                                         {"soft", "punch"},
                                         {"level", "screen"},
                                         {"limit", "corner"}};
  PxwWorkspace *workspace = bench->window->workspace;
  double times[G_N_ELEMENTS(wires)];
  for (guint i = 0; i < G_N_ELEMENTS(wires); i++) {
    come_to_rest(bench, PXW_PREVIEW_TIER_FUSED);
    gint64 start = begin_edit(bench);
    const PxwDocument *document = pxw_workspace_get_document(workspace);
    pxw_workspace_apply(
        workspace, pxw_edit_set_argument(document, wires[i][0], "image", 0, wires[i][1]), NULL);
    times[i] = await_picture(bench, start);
    come_to_rest(bench, PXW_PREVIEW_TIER_FUSED);
    pxw_workspace_undo(workspace);
  }
  print_times("rewire to picture", times, G_N_ELEMENTS(wires), 150);
}

static void time_rest(const Bench *bench)
{
  come_to_rest(bench, PXW_PREVIEW_TIER_FUSED);
  run_for(bench, IDLE_MS); /* GTK fades its scroll bars out */
  guint n_paints = bench->n_paints;
  clock_t start = clock();
  run_for(bench, IDLE_MS);
  double used_ms = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
  g_print("%-20s %6.1f ms and %u frames in %d ms (target none)\n", "CPU at rest", used_ms,
          bench->n_paints - n_paints, IDLE_MS);
}

static void await_first_picture(Bench *bench)
{
  PxwPlayback *playback = bench->window->playback;
  g_signal_connect_swapped(playback, "compiled", G_CALLBACK(on_compiled), bench);
  g_signal_connect_swapped(playback, "picture", G_CALLBACK(on_picture), bench);
  while (bench->n_pictures == 0)
    iterate(bench);
  g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(bench->window)), "after-paint",
                           G_CALLBACK(on_painted), bench);
}

/* Leaves it paused on the CPU device, with the one-node kernels cached. */
static void set_up(Bench *bench)
{
  PxwPlayback *playback = bench->window->playback;
  pxw_playback_set_device(playback, "cpu");
  pxw_playback_set_fusing(playback, FALSE);
  await_first_picture(bench);
  pxw_playback_set_playing(playback, FALSE);
  pxw_workspace_select(bench->window->workspace, "color");
  come_to_rest(bench, PXW_PREVIEW_TIER_UNFUSED);

  g_main_context_set_poll_func(NULL, timed_poll);
  pxw_playback_set_fusing(playback, TRUE);
  come_to_rest(bench, PXW_PREVIEW_TIER_FUSED);
  const PxwPreviewStatus *status = pxw_playback_get_status(playback);
  g_print("%dx%d on %s\n", status->width, status->height, status->device);
}

static void time_edits(Bench *bench)
{
  set_up(bench);
  time_slider(bench);
  time_rewires(bench);
  g_print("%-20s %6.1f ms (target 50)\n", "longest UI stall", to_ms(longest_stall));
  time_rest(bench);
}

static void time_playing(Bench *bench, const char *video)
{
  g_autofree char *path = g_canonicalize_filename(video, NULL), *source = pxw_quote_string(path);
  pxw_command_set_value(bench->window->workspace, "src", "source", source, FALSE);
  await_first_picture(bench);
  const PxwPreviewStatus *status = pxw_playback_get_status(bench->window->playback);
  do
    run_for(bench, QUIET_MS);
  while (status->tier != PXW_PREVIEW_TIER_FUSED);

  guint n_pictures = bench->n_pictures, n_shown = bench->n_shown;
  run_for(bench, PLAY_MS);
  g_print("%dx%d at 1/%d size on %s, by %s\n", status->width, status->height, status->reduction,
          status->device, status->route);
  g_print("%.1f frames/s drawn and %.1f shown, of the video's %.1f\n",
          (bench->n_pictures - n_pictures) * 1000.0 / PLAY_MS,
          (bench->n_shown - n_shown) * 1000.0 / PLAY_MS, status->clock_rate);
}

int main(int argc, char **argv)
{
  pxw_workshop_enter(argc, argv);
  g_autoptr(PxwApplication) application = pxw_application_new();
  if (argc < 2 || argc > 3 || !g_application_register(G_APPLICATION(application), NULL, NULL)) {
    g_printerr("Run this through tests/bench/editor-speed.\n");
    return EXIT_FAILURE;
  }
  g_autoptr(GFile) graph = g_file_new_for_commandline_arg(argv[1]);
  g_application_open(G_APPLICATION(application), &graph, 1, "");
  Bench bench = {.window = gtk_application_get_windows(GTK_APPLICATION(application))->data};

  if (argc == 3)
    time_playing(&bench, argv[2]);
  else
    time_edits(&bench);
  gtk_window_destroy(GTK_WINDOW(bench.window));
  return EXIT_SUCCESS;
}
