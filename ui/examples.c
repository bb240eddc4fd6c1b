#include "examples.h"

#include <glib/gi18n.h>

#include "widgets.h"

static const struct {
  const char *name, *title;
} examples[] = {
    {"edges", N_("Glowing Edges")},
    {"grade", N_("Color Grade")},
    {"bloom", N_("Bloom")},
    {"film-look", N_("Film Look")},
    {"green-screen", N_("Green Screen")},
    {"background-blur", N_("Background Blur")},
    {"document-scan", N_("Document Scan")},
    {"corners", N_("Edge and Corner Finder")},
    {"motion-tracker", N_("Motion Tracker")},
    {"mandelbrot", N_("Mandelbrot Set")},
    {"kuwahara", N_("Kuwahara Filter")},
    {"life", N_("Game of Life")},
    {"reaction-diffusion", N_("Reaction-Diffusion")},
};

void pxw_examples_fill_menu(GMenu *menu, const char *action)
{
  for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *detailed = g_strconcat(action, "::", examples[i].name, NULL);
    g_menu_append(menu, _(examples[i].title), detailed);
  }
}

PxwDocument *pxw_examples_load(const char *name, const char **title)
{
  for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
    if (!g_str_equal(name, examples[i].name))
      continue;
    g_autofree char *path = g_strdup_printf(PXW_RESOURCE("examples/%s.weld"), name);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    *title = _(examples[i].title);
    return pxw_document_parse(g_bytes_get_data(text, NULL), NULL);
  }
  return NULL;
}
