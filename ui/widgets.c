#include "widgets.h"

#define PIXELS_PER_NOTCH 30
#define TOOLTIP_WIDTH_CHARS 70

void pxw_widget_set_class(gpointer widget, const char *css_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class(widget, css_class);
  else
    gtk_widget_remove_css_class(widget, css_class);
}

void pxw_widget_set_label(gpointer widget, const char *label)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static gboolean on_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip, GtkLabel *label)
{
  const char *text = gtk_widget_get_tooltip_text(widget);
  if (!text)
    return FALSE;
  gtk_label_set_text(label, text);
  gtk_tooltip_set_custom(tooltip, GTK_WIDGET(label));
  return TRUE;
}

void pxw_widget_wrap_tooltip(gpointer widget)
{
  GtkWidget *label = g_object_ref_sink(pxw_paragraph_new(NULL, NULL));
  gtk_label_set_max_width_chars(GTK_LABEL(label), TOOLTIP_WIDTH_CHARS);
  g_object_set_data_full(widget, "tooltip-label", label, g_object_unref);
  g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), label);
}

GdkRGBA pxw_widget_lookup_color(gpointer widget, const char *name, double opacity)
{
  GdkRGBA color = {0};
  gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &color);
  color.alpha *= opacity;
  return color;
}

void pxw_widget_remove_children(gpointer widget)
{
  GtkWidget *child;
  while ((child = gtk_widget_get_first_child(widget))) {
    if (GTK_IS_LIST_BOX(widget))
      gtk_list_box_remove(widget, child);
    else
      gtk_widget_unparent(child);
  }
}

void pxw_slider_ignore_long_presses(GtkWidget *slider)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_GESTURE_LONG_PRESS(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

void pxw_menu_append_literal(GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr(GString) literal = g_string_new(label);
  g_string_replace(literal, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(literal->str, NULL);
  g_menu_item_set_action_and_target(item, action, "s", target);
  g_menu_append_item(menu, item);
}

gboolean pxw_widget_open_file(gpointer widget, GFile *file)
{
  g_autofree char *uri = g_file_get_uri(file);
  return gtk_widget_activate_action(widget, "win.open-uri", "s", uri);
}

GtkFileChooserNative *pxw_file_chooser_new(gpointer widget, const char *title,
                                           GtkFileChooserAction action, const char *near)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
      title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL);
  g_autofree char *path = near ? g_path_get_dirname(near) : g_get_current_dir();
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  return chooser;
}

PxwScroll pxw_scroll_interpret(GtkEventControllerScroll *controller, double dx, double dy)
{
  GtkEventController *base = GTK_EVENT_CONTROLLER(controller);
  GdkDevice *device = gtk_event_controller_get_current_event_device(base);
  gboolean control = (gtk_event_controller_get_current_event_state(base) & GDK_CONTROL_MASK) != 0;
  /* X11 reports a touchpad's scrolling in notches, like a wheel's. */
  gboolean pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
  gboolean touchpad = pixels || (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD);
  double step = pixels ? 1 : PIXELS_PER_NOTCH;
  return (PxwScroll){.zooms = control || (!touchpad && dx == 0),
                     .notches = -dy * step / PIXELS_PER_NOTCH,
                     .across = -dx * step,
                     .down = -dy * step};
}

GtkWidget *pxw_label_new(const char *text, const char *css_class)
{
  GtkWidget *label = gtk_label_new(text);
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  return label;
}

GtkWidget *pxw_paragraph_new(const char *text, const char *css_class)
{
  GtkWidget *label = pxw_label_new(text, css_class);
  g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);

  /* A hyphen at a break would seem a part of the path or the pipeline. */
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  return label;
}
