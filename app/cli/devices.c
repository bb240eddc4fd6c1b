/* `pixweld devices`: what --device can choose, and the cameras. */
#include "cli/command.h"
#include "media/camera.h"
#include "runtime/device.h"

#include <glib/gi18n-lib.h>

static const char *describe_kind(PxwDeviceKind kind)
{
  switch (kind) {
  case PXW_DEVICE_CPU:
    return _("CPU");
  case PXW_DEVICE_INTEGRATED_GPU:
    return _("Integrated GPU");
  case PXW_DEVICE_DISCRETE_GPU:
    return _("Discrete GPU");
  default:
    return _("Other device");
  }
}

static void print_text(const GPtrArray *devices)
{
  for (guint i = 0; i < devices->len; i++) {
    const PxwDeviceInfo *info = devices->pdata[i];
    g_autofree char *memory = g_format_size(info->memory);
    g_print("%-2u %s%s\n", info->index, info->name, info->is_default ? _(" (default)") : "");
    g_print(g_dngettext(GETTEXT_PACKAGE, "   %s, %u compute unit, %s of memory\n",
                        "   %s, %u compute units, %s of memory\n", info->compute_units),
            describe_kind(info->kind), info->compute_units, memory);
    g_print(_("   Driver: %s %s\n"), info->platform_name, info->driver_version);
  }
}

static void print_json(const GPtrArray *devices)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_array(builder);
  for (guint i = 0; i < devices->len; i++) {
    const PxwDeviceInfo *info = devices->pdata[i];
    json_builder_begin_object(builder);
    pxw_json_add_int(builder, "index", info->index);
    pxw_json_add_string(builder, "name", info->name);
    pxw_json_add_string(builder, "type", pxw_device_kind_name(info->kind));
    pxw_json_add_boolean(builder, "default", info->is_default);
    pxw_json_add_string(builder, "platform", info->platform_name);
    pxw_json_add_string(builder, "driver", info->driver_version);
    pxw_json_add_int(builder, "compute_units", info->compute_units);
    pxw_json_add_int(builder, "memory", (gint64)info->memory);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  pxw_cli_print_json(builder);
}

static void print_cameras_text(void)
{
  g_auto(GStrv) names = pxw_camera_list();
  g_print("%s\n", *names ? _("Cameras, for -i camera:NAME") : _("No camera was found."));
  for (char **name = names; *name; name++)
    g_print("   %s\n", *name);
}

static void print_cameras_json(void)
{
  g_auto(GStrv) names = pxw_camera_list();
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_array(builder);
  for (char **name = names; *name; name++) {
    g_autofree char *source = g_strconcat("camera:", *name, NULL);
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", *name);
    pxw_json_add_string(builder, "source", source);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  pxw_cli_print_json(builder);
}

int pxw_command_devices(int argc, char **argv)
{
  gboolean json = FALSE, cameras = FALSE;
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print the result as JSON")},
      {"cameras", 0, 0, G_OPTION_ARG_NONE, &cameras, N_("List only the cameras")},
      G_OPTION_ENTRY_NULL,
  };
  const PxwCommandSyntax syntax = {
      .summary = _("Lists the OpenCL devices that --device can choose, and the cameras."),
      .entries = entries,
  };
  g_autoptr(GError) error = NULL;
  if (!pxw_cli_parse(&syntax, &argc, &argv, &error))
    return pxw_cli_fail(error);
  if (cameras) {
    (json ? print_cameras_json : print_cameras_text)();
    return PXW_EXIT_DONE;
  }

  const GPtrArray *devices = pxw_device_list(&error);
  if (!devices)
    return pxw_cli_fail(error);
  if (json) {
    print_json(devices);
  } else {
    print_text(devices);
    g_print("\n");
    print_cameras_text();
  }
  return PXW_EXIT_DONE;
}
