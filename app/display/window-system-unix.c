#include "display/window-system.h"

#include <CL/cl_gl.h>
#include <gmodule.h>

static const struct {
  const char *library, *get_context, *get_display;
  cl_context_properties display_property;
} systems[] = {
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", CL_EGL_DISPLAY_KHR},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR},
};

/* With global symbols, and for good. NULL if it is not installed. */
static GModule *open_library(gsize system)
{
  return g_module_open(systems[system].library, G_MODULE_BIND_LAZY);
}

static cl_context_properties ask(gsize system, const char *getter)
{
  GModule *library = open_library(system);
  void *(*get)(void) = NULL;
  if (!library || !g_module_symbol(library, getter, (gpointer *)&get))
    return 0;
  return (cl_context_properties)get();
}

void pxw_window_system_expose(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(systems); i++)
    open_library(i);
}

gboolean
pxw_window_system_describe(cl_context_properties properties[PXW_WINDOW_SYSTEM_N_PROPERTIES])
{
  for (gsize i = 0; i < G_N_ELEMENTS(systems); i++) {
    cl_context_properties context = ask(i, systems[i].get_context);
    if (!context)
      continue;
    properties[0] = CL_GL_CONTEXT_KHR;
    properties[1] = context;
    properties[2] = systems[i].display_property;
    properties[3] = ask(i, systems[i].get_display);
    properties[4] = 0;
    return TRUE;
  }
  return FALSE;
}
