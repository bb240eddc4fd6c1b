/* Times how long the editor's canvas takes to lay out and snapshot a large graph as it pans. */
#include "application.h"
#include "canvas/canvas-private.h"
#include "engine/median.h"
#include "settings.h"
#include "window-private.h"

#define N_NODES 500
#define N_COLUMNS 40
#define N_FRAMES 60

/* A chain with no output, so that no kernel is built meanwhile. */
static PxwDocument *make_graph(void)
{
  static const char *const types[] = {"gain", "invert", "gaussian_blur", "saturation"};
  g_autoptr(GString) text = g_string_new(PXW_DOCUMENT_EMPTY "n0 = checker() @ 0, 0\n");
  for (guint i = 1; i < N_NODES; i++)
    g_string_append_printf(text, "n%u = %s(n%u) @ %u, %u\n", i, types[i % G_N_ELEMENTS(types)],
                           i - 1, i % N_COLUMNS * 190, i / N_COLUMNS * 150);
  return pxw_document_parse(text->str, NULL);
}

/* Leaves out the renderer's work, which depends on the display. */
static double time_frame(GtkWidget *canvas, double dx)
{
  gint64 start = g_get_monotonic_time();
  GtkSnapshot *snapshot = gtk_snapshot_new();
  pxw_canvas_pan(PXW_CANVAS(canvas), dx, 0);
  GTK_WIDGET_GET_CLASS(canvas)->size_allocate(canvas, gtk_widget_get_width(canvas),
                                              gtk_widget_get_height(canvas), -1);
  GTK_WIDGET_GET_CLASS(canvas)->snapshot(canvas, snapshot);
  gsk_render_node_unref(gtk_snapshot_free_to_node(snapshot));
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

static void report(GtkWidget *canvas)
{
  double times[N_FRAMES];
  for (guint i = 0; i < N_FRAMES; i++)
    times[i] = time_frame(canvas, -7);
  double median = pxw_median(times, N_FRAMES);
  g_print("%d nodes at %.0f%% in %d x %d: median %.2f ms, slowest %.2f ms\n", N_NODES,
          100 * pxw_canvas_get_zoom(PXW_CANVAS(canvas)), gtk_widget_get_width(canvas),
          gtk_widget_get_height(canvas), median, times[N_FRAMES - 1]);
}

static gboolean on_tick(GtkWidget *canvas, GdkFrameClock *clock, gpointer application)
{
  if (gtk_widget_get_width(canvas) == 0)
    return G_SOURCE_CONTINUE;
  report(canvas);
  pxw_canvas_zoom_by(PXW_CANVAS(canvas), 1 / pxw_canvas_get_zoom(PXW_CANVAS(canvas)));
  report(canvas);
  g_application_quit(application);
  return G_SOURCE_REMOVE;
}

static void on_activate(GtkApplication *application)
{
  PxwWindow *window = g_object_new(PXW_TYPE_WINDOW, "application", application, NULL);
  g_autoptr(PxwDocument) document = make_graph();
  pxw_workspace_replace(window->workspace, document, NULL);
  gtk_window_present(GTK_WINDOW(window));
  gtk_widget_add_tick_callback(GTK_WIDGET(window->canvas), on_tick, application, NULL);
  g_signal_stop_emission_by_name(application, "activate"); /* which would open another window */
}

int main(int argc, char **argv)
{
  g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
  pxw_settings_open(argv[0]);
  g_autoptr(PxwApplication) application = pxw_application_new();
  g_application_set_flags(G_APPLICATION(application), G_APPLICATION_NON_UNIQUE);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
