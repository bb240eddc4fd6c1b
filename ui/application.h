/* The editor as a program: its command line, its windows and its About window. */
#pragma once

#include <adwaita.h>

#define PXW_TYPE_APPLICATION (pxw_application_get_type())
G_DECLARE_FINAL_TYPE(PxwApplication, pxw_application, PXW, APPLICATION, AdwApplication)

PxwApplication *pxw_application_new(void);
