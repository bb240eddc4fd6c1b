/* The editor's window, which holds one graph. */
#pragma once

#include <adwaita.h>

#define PXW_TYPE_WINDOW (pxw_window_get_type())
G_DECLARE_FINAL_TYPE(PxwWindow, pxw_window, PXW, WINDOW, AdwApplicationWindow)

/* `file` is a graph, or a picture or video for a new graph. NULL opens an example. */
void pxw_window_present_new(GtkApplication *application, GFile *file);
