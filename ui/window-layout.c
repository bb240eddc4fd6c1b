/* Remembers the window's size and the places of its dividers. */
#include "window-private.h"

#include "settings.h"

/* Every GtkPaned that has an id in window.ui. */
static void collect_panes(GtkWidget *widget, GPtrArray *panes)
{
  if (GTK_IS_PANED(widget) && gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)))
    g_ptr_array_add(panes, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect_panes(child, panes);
}

static GPtrArray *list_panes(PxwWindow *self)
{
  GPtrArray *panes = g_ptr_array_new();
  collect_panes(GTK_WIDGET(self), panes);
  return panes;
}

void pxw_window_restore_layout(PxwWindow *self)
{
  int width, height, position;
  gboolean maximized, show_code;
  g_autoptr(GVariant) positions = NULL;
  if (!pxw_settings_get("window-size", "(ii)", &width, &height) ||
      !pxw_settings_get("window-maximized", "b", &maximized) ||
      !pxw_settings_get("show-code", "b", &show_code) ||
      !pxw_settings_get("panes", "@a{si}", &positions))
    return;

  g_object_set(self, "default-width", MAX(width, 1), "default-height", MAX(height, 1), "maximized",
               maximized, NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->code_pane), show_code);
  g_autoptr(GPtrArray) panes = list_panes(self);
  for (guint i = 0; i < panes->len; i++)
    if (g_variant_lookup(positions, gtk_buildable_get_buildable_id(panes->pdata[i]), "i",
                         &position))
      gtk_paned_set_position(panes->pdata[i], position);
}

void pxw_window_remember_layout(PxwWindow *self)
{
  /* The dividers of a full screen would not suit the window that opens next. */
  if (gtk_window_is_fullscreen(GTK_WINDOW(self)))
    return;

  g_autoptr(GPtrArray) panes = list_panes(self);
  GVariantBuilder positions;
  g_variant_builder_init(&positions, G_VARIANT_TYPE("a{si}"));
  for (guint i = 0; i < panes->len; i++)
    g_variant_builder_add(&positions, "{si}", gtk_buildable_get_buildable_id(panes->pdata[i]),
                          gtk_paned_get_position(panes->pdata[i]));
  pxw_settings_set("panes", g_variant_builder_end(&positions));

  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  pxw_settings_set("window-size", g_variant_new("(ii)", width, height));
  pxw_settings_set("window-maximized",
                   g_variant_new_boolean(gtk_window_is_maximized(GTK_WINDOW(self))));
  pxw_settings_set("show-code",
                   g_variant_new_boolean(gtk_widget_get_visible(GTK_WIDGET(self->code_pane))));
}
