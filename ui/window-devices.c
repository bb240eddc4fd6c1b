/* The menu that chooses the OpenCL device, and the memory of that choice. */
#include "window-private.h"

#include <glib/gi18n.h>

#include "settings.h"
#include "widgets.h"

#define ACTION "device"
#define AUTOMATIC ""

static void use_device(PxwWindow *self, const char *choice)
{
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), ACTION);
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(choice));
  pxw_playback_set_device(self->playback, *choice ? choice : NULL);
}

static void on_chosen(GSimpleAction *action, GVariant *choice, gpointer self)
{
  use_device(self, g_variant_get_string(choice, NULL));
  pxw_settings_set("device", choice);
}

/* Its name, which outlasts a change of drivers, unless that would match another device too. */
static char *name_choice(const char *const *devices, guint index)
{
  for (guint i = 0; devices[i]; i++)
    if (i != index && strstr(devices[i], devices[index]))
      return g_strdup_printf("%u", index);
  return g_strdup(devices[index]);
}

/* The list comes once the render thread has loaded the drivers, and never changes. */
static void on_status(PxwWindow *self)
{
  const char *const *devices = pxw_playback_get_status(self->playback)->devices;
  if (!devices || !*devices)
    return;
  g_signal_handlers_disconnect_by_func(self->playback, on_status, self);

  const char *chosen = pxw_playback_get_device(self->playback);
  gboolean present = !chosen;
  for (guint i = 0; devices[i]; i++) {
    g_autofree char *choice = name_choice(devices, i);
    pxw_menu_append_literal(self->devices_menu, devices[i], "win." ACTION, choice);
    present |= g_strcmp0(choice, chosen) == 0;
  }
  if (present)
    return;
  g_autofree char *message =
      g_strdup_printf(_("The device “%s” is not there, so the fastest one is used"), chosen);
  use_device(self, AUTOMATIC);
  pxw_workspace_tell(self->workspace, message);
}

void pxw_window_add_devices(PxwWindow *self)
{
  static const GActionEntry action = {ACTION, NULL, "s", "''", on_chosen};
  g_action_map_add_action_entries(G_ACTION_MAP(self), &action, 1, self);
  pxw_menu_append_literal(self->devices_menu, _("Automatic"), "win." ACTION, AUTOMATIC);

  g_autofree char *choice = NULL;
  if (pxw_settings_get("device", "s", &choice))
    use_device(self, choice);
  pxw_observe(self->playback, "status", on_status, self);
}
