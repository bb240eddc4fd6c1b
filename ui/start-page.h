/* Where to begin: a new graph, a file, the camera, unsaved work, recent files and the examples. */
#pragma once

#include <adwaita.h>

#define PXW_TYPE_START_PAGE (pxw_start_page_get_type())
G_DECLARE_FINAL_TYPE(PxwStartPage, pxw_start_page, PXW, START_PAGE, AdwWindow)

/* A choice closes the page and activates one of the actions of `window`. */
void pxw_start_page_present(GtkApplicationWindow *window);
