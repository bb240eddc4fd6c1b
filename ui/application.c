#include "application.h"

#include "config.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "settings.h"
#include "software-gl.h"
#include "window.h"

struct _PxwApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(PxwApplication, pxw_application, ADW_TYPE_APPLICATION)

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                        "Pixweld", "application-icon", PXW_APPLICATION_ID, "version", PXW_VERSION,
                        "comments", _("Put an image or video algorithm on a GPU"), "license-type",
                        GTK_LICENSE_MIT_X11,
                        /* Translators: who or what made the translation, one a line. */
                        "translator-credits", _("translator-credits"), NULL);
}

static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
  for (GList *link = windows; link; link = link->next)
    gtk_window_close(link->data);
}

static void on_style(GSimpleAction *action, GVariant *value, gpointer application)
{
  const char *style = g_variant_get_string(value, NULL);
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
  if (g_str_equal(style, "light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (g_str_equal(style, "dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;
  else if (!g_str_equal(style, "system"))
    return;
  adw_style_manager_set_color_scheme(adw_application_get_style_manager(application), scheme);
  g_simple_action_set_state(action, value);
  pxw_settings_set("style", value);
}

static void pxw_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {
      {"about", on_about}, {"quit", on_quit}, {"style", NULL, "s", "'system'", on_style}};

  G_APPLICATION_CLASS(pxw_application_parent_class)->startup(application);
  pxw_avoid_software_gl(gdk_display_get_default());
  gtk_source_init();
  gtk_window_set_default_icon_name(PXW_APPLICATION_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  gtk_application_set_accels_for_action(GTK_APPLICATION(application), "app.quit",
                                        (const char *[]){"<Control>q", NULL});

  g_autoptr(GVariant) style = NULL;
  if (pxw_settings_get("style", "@s", &style))
    g_action_group_change_action_state(G_ACTION_GROUP(application), "style", style);
}

static void pxw_application_activate(GApplication *application)
{
  pxw_window_present_new(GTK_APPLICATION(application), NULL);
}

static void pxw_application_open(GApplication *application, GFile **files, int n_files,
                                 const char *hint)
{
  for (int i = 0; i < n_files; i++)
    pxw_window_present_new(GTK_APPLICATION(application), files[i]);
}

static int pxw_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains(options, "version")) {
    g_print("pixweld-editor %s\n", PXW_VERSION);
    return EXIT_SUCCESS;
  }
  if (!gtk_init_check()) {
    g_printerr("pixweld-editor: %s\n",
               _("The editor cannot open a display. The command 'pixweld' needs none, as in: "
                 "pixweld run GRAPH -i SOURCE -o TARGET"));
    return EXIT_FAILURE;
  }
  return -1;
}

static void pxw_application_class_init(PxwApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
  application_class->startup = pxw_application_startup;
  application_class->activate = pxw_application_activate;
  application_class->open = pxw_application_open;
  application_class->handle_local_options = pxw_application_handle_local_options;
}

static void pxw_application_init(PxwApplication *self)
{
  GApplication *application = G_APPLICATION(self);
  g_application_set_option_context_parameter_string(application, _("[GRAPH | PICTURE | VIDEO]"));
  g_application_set_option_context_summary(
      application, _("Wire image nodes and watch the result. With no file, an example opens."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Print the version"), NULL);
}

PxwApplication *pxw_application_new(void)
{
  /* A process for each launch, so that a driver that crashes takes only one graph with it. */
  return g_object_new(PXW_TYPE_APPLICATION, "application-id", PXW_APPLICATION_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
