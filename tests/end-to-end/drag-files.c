/* drag-files FILE...: a small window from which the files can be dragged, as from a file manager.
 * It prints "ready", "begun", "accepted" and "ended" as a drag goes on. */
#include <gtk/gtk.h>

static void say(const char *news)
{
  g_print("%s\n", news);
}

static void on_action(GdkDrag *drag)
{
  if (gdk_drag_get_selected_action(drag) != 0)
    say("accepted");
}

static void on_begin(GtkDragSource *source, GdkDrag *drag)
{
  g_signal_connect(drag, "notify::selected-action", G_CALLBACK(on_action), NULL);
  say("begun");
}

int main(int argc, char **argv)
{
  gtk_init();
  g_autoslist(GFile) files = NULL;
  for (int i = 1; i < argc; i++)
    files = g_slist_append(files, g_file_new_for_commandline_arg(argv[i]));

  g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, files);
  GtkDragSource *source = gtk_drag_source_new();
  gtk_drag_source_set_content(source, content);
  g_signal_connect(source, "drag-begin", G_CALLBACK(on_begin), NULL);
  g_signal_connect_swapped(source, "drag-end", G_CALLBACK(say), (gpointer) "ended");
  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(say), (gpointer) "ready");

  GtkWidget *label = gtk_label_new("Drag from here");
  gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
  gtk_widget_add_controller(label, motion);
  gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "child", label,
                                  "default-width", 120, "default-height", 40, NULL));
  while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0)
    g_main_context_iteration(NULL, TRUE);
  return EXIT_SUCCESS;
}
