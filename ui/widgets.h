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
/* GTK wraps no tooltip that has line breaks, however wide it gets. This makes it. */
void pxw_widget_wrap_tooltip(gpointer widget);
/* A color that style.css or the theme defines, with its alpha times `opacity`. */
GdkRGBA pxw_widget_lookup_color(gpointer widget, const char *name, double opacity);
void pxw_widget_remove_children(gpointer widget);
/* After a long press a GtkScale crawls behind the pointer, which a pause to look at the picture
 * must not bring on. Shift still does. */
void pxw_slider_ignore_long_presses(GtkWidget *slider);
/* Adds an item whose label shows as it is, with no mnemonic. Its action takes a string. */
void pxw_menu_append_literal(GMenu *menu, const char *label, const char *action,
                             const char *target);

/* Has the widget's window open a graph, or read any other file with its main input. */
gboolean pxw_widget_open_file(gpointer widget, GFile *file);
/* A modal chooser that starts beside the file at `near`, or with NULL in the current folder. */
GtkFileChooserNative *pxw_file_chooser_new(gpointer widget, const char *title,
                                           GtkFileChooserAction action, const char *near);

/* A wheel zooms. Two fingers pan, or zoom with Ctrl. */
typedef struct {
  gboolean zooms;
  double notches;      /* to zoom in by */
  double across, down; /* pixels to move the content by */
} PxwScroll;

/* From the arguments of the "scroll" signal. */
PxwScroll pxw_scroll_interpret(GtkEventControllerScroll *controller, double dx, double dy);

/* A label that starts at the leading edge; `css_class` may be NULL. */
GtkWidget *pxw_label_new(const char *text, const char *css_class);
/* The same, wrapping to whatever width it is given. */
GtkWidget *pxw_paragraph_new(const char *text, const char *css_class);
