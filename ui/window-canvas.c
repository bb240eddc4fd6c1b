/* Joins the canvas to what stands around it: its menu button, the palette and the minimap. */
#include "window-private.h"

#include "widgets.h"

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
}
