/* pixweld-editor [GRAPH | PICTURE | VIDEO] */
#include "application.h"
#include "graph/language.h"
#include "runtime/workshop.h"

int main(int argc, char **argv)
{
  pxw_language_init(argv[0], "..");
  g_set_application_name("Pixweld");
  pxw_workshop_enter(argc, argv);

  g_autoptr(PxwApplication) application = pxw_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
