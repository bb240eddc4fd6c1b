/* The full screen: the viewer stays where it is, and everything around it is hidden. */
#include "viewer/viewer-private.h"

#include "widgets.h"

static void set_aside(PxwViewer *self, GtkWidget *widget, GtkWidget *kept)
{
  if (!widget || widget == kept || !gtk_widget_get_visible(widget))
    return;
  g_ptr_array_add(self->set_aside, widget);
  gtk_widget_set_visible(widget, FALSE);
}

static void hide_siblings(PxwViewer *self, GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent(widget);
  if (GTK_IS_PANED(parent)) {
    set_aside(self, gtk_paned_get_start_child(GTK_PANED(parent)), widget);
    set_aside(self, gtk_paned_get_end_child(GTK_PANED(parent)), widget);
  } else if (GTK_IS_BOX(parent)) {
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child))
      set_aside(self, child, widget);
  }
}

/* The desktop has ways of its own to leave the full screen. */
static void follow_window(PxwViewer *self, GParamSpec *spec, GtkWindow *window)
{
  if (!gtk_window_is_fullscreen(window))
    pxw_viewer_set_full_screen(self, FALSE);
}

static void enter(PxwViewer *self, GtkWindow *window)
{
  self->set_aside = g_ptr_array_new();
  gtk_widget_grab_focus(GTK_WIDGET(self->picture));
  for (GtkWidget *widget = GTK_WIDGET(self); widget; widget = gtk_widget_get_parent(widget))
    hide_siblings(self, widget);
  gtk_window_fullscreen(window);
  pxw_observe(window, "notify::fullscreened", follow_window, self);
}

static void leave(PxwViewer *self, GtkWindow *window)
{
  g_autoptr(GPtrArray) hidden = g_steal_pointer(&self->set_aside);
  g_signal_handlers_disconnect_by_func(window, follow_window, self);
  gtk_window_unfullscreen(window);
  for (guint i = 0; i < hidden->len; i++)
    gtk_widget_set_visible(hidden->pdata[i], TRUE);
}

void pxw_viewer_set_full_screen(PxwViewer *self, gboolean full_screen)
{
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
  if (full_screen && !self->set_aside)
    enter(self, window);
  else if (!full_screen && self->set_aside)
    leave(self, window);
  pxw_viewer_update(self);
}
