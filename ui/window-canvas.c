/* Joins the canvas to what stands around it: its menu button, the palette and the minimap. */
#include "window-private.h"

#include "widgets.h"

static void add_toggle(PxwWindow *self, const char *name, gpointer widget)
{
  g_autoptr(GPropertyAction) action = g_property_action_new(name, widget, "visible");
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void pxw_window_set_up_canvas(PxwWindow *self)
{
  gtk_menu_button_set_menu_model(self->canvas_menu_button, pxw_canvas_get_menu(self->canvas));
  /* The menu is too tall to fit above or below its button. */
  gtk_menu_button_set_direction(self->canvas_menu_button, GTK_ARROW_LEFT);
  gtk_popover_set_has_arrow(gtk_menu_button_get_popover(self->canvas_menu_button), FALSE);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", pxw_canvas_get_actions(self->canvas));
  pxw_palette_set_workspace(self->palette, self->workspace);
  pxw_observe(self->palette, "chosen", pxw_canvas_add_node, self->canvas);
  pxw_minimap_set_canvas(self->minimap, self->canvas);
  add_toggle(self, "show-palette", self->palette);
  add_toggle(self, "show-minimap", self->minimap);
}
