/* Small things that many widgets need. */
#pragma once

#include <adwaita.h>

#define PXW_RESOURCE(path) "/org/pixweld/Pixweld/" path

/* Calls `callback` with `observer` as its first argument, for as long as both objects live. */
#define pxw_observe(subject, signal, callback, observer)                                           \
  g_signal_connect_object(subject, signal, G_CALLBACK(callback), observer, G_CONNECT_SWAPPED)

void pxw_widget_set_class(gpointer widget, const char *css_class, gboolean present);
/* What a screen reader calls the widget. */
void pxw_widget_set_label(gpointer widget, const char *label);
/* A color that style.css or the theme defines, with its alpha times `opacity`. */
GdkRGBA pxw_widget_lookup_color(gpointer widget, const char *name, double opacity);
void pxw_widget_remove_children(gpointer widget);
/* A label that starts at the leading edge; `css_class` may be NULL. */
GtkWidget *pxw_label_new(const char *text, const char *css_class);
/* The same, wrapping to whatever width it is given. */
GtkWidget *pxw_paragraph_new(const char *text, const char *css_class);
