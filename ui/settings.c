#include "settings.h"

#include "config.h"

#define MAX_RECENT 12

static GSettings *settings;

static GSettingsSchema *find_schema_near(const char *program, const char *relative)
{
  g_autofree char *program_folder = g_path_get_dirname(program);
  g_autofree char *folder = g_build_filename(program_folder, relative, NULL);
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
  return source ? g_settings_schema_source_lookup(source, PXW_APPLICATION_ID, FALSE) : NULL;
}

void pxw_settings_open(const char *program)
{
  static const char *const places[] = {"../data", "../share/glib-2.0/schemas"};
  g_autofree char *path = program ? g_find_program_in_path(program) : NULL;
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  g_autoptr(GSettingsSchema) schema = NULL;

  for (guint i = 0; path && !schema && i < G_N_ELEMENTS(places); i++)
    schema = find_schema_near(path, places[i]);
  if (!schema && system)
    schema = g_settings_schema_source_lookup(system, PXW_APPLICATION_ID, TRUE);
  if (schema)
    settings = g_settings_new_full(schema, NULL, NULL);
}

gboolean pxw_settings_get(const char *key, const char *format, ...)
{
  if (!settings)
    return FALSE;
  g_autoptr(GVariant) value = g_settings_get_value(settings, key);
  va_list arguments;
  va_start(arguments, format);
  g_variant_get_va(value, format, NULL, &arguments);
  va_end(arguments);
  return TRUE;
}

void pxw_settings_set(const char *key, GVariant *value)
{
  g_autoptr(GVariant) wanted = g_variant_ref_sink(value);
  g_autoptr(GVariant) present = settings ? g_settings_get_value(settings, key) : NULL;
  if (present && !g_variant_equal(present, wanted))
    g_settings_set_value(settings, key, wanted);
}

GStrv pxw_settings_list_recent(void)
{
  GStrv uris;
  return pxw_settings_get("recent-files", "^as", &uris) ? uris : g_new0(char *, 1);
}

void pxw_settings_add_recent(const char *path)
{
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
  if (!uri)
    return;
  g_auto(GStrv) before = pxw_settings_list_recent();
  const char *after[MAX_RECENT] = {uri};
  int count = 1;
  for (char **other = before; *other && count < MAX_RECENT; other++)
    if (!g_str_equal(*other, uri))
      after[count++] = *other;
  pxw_settings_set("recent-files", g_variant_new_strv(after, count));
}
