#include "widgets.h"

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
  return label;
}
