#include "viewer/source-style.h"

#include "widgets.h"

static void update_scheme(GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme(
      gtk_source_style_scheme_manager_get_default(), dark ? "Adwaita-dark" : "Adwaita");
  gtk_source_buffer_set_style_scheme(buffer, scheme);
}

void pxw_source_buffer_highlight(GtkSourceBuffer *buffer, const char *language)
{
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
  gtk_source_buffer_set_language(buffer,
                                 gtk_source_language_manager_get_language(languages, language));
  pxw_observe(adw_style_manager_get_default(), "notify::dark", update_scheme, buffer);
  update_scheme(buffer);
}
