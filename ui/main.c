/* pixweld-editor [GRAPH | PICTURE | VIDEO] */
#include "application.h"
#include "graph/language.h"
#include "media/still.h"
#include "runtime/workshop.h"
#include "settings.h"

int main(int argc, char **argv)
{
  pxw_language_init(argv[0], "..");
  g_set_application_name("Pixweld");
  pxw_workshop_enter(argc, argv);
  pxw_still_prepare();
  pxw_settings_open(argv[0]);

  g_autoptr(PxwApplication) application = pxw_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
