/* pixweld-editor [GRAPH | PICTURE | VIDEO] */
#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "application.h"
#include "runtime/workshop.h"

int main(int argc, char **argv)
{
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, PXW_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_application_name("Pixweld");
  pxw_workshop_enter(argc, argv);

  g_autoptr(PxwApplication) application = pxw_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
