/* `pixweld devices`: what --device can choose, what is wrong with the drivers, and the cameras. */
#include "cli/command.h"
#include "engine/bandwidth.h"
#include "media/camera.h"
#include "runtime/device-verdict.h"
#include "runtime/diagnosis.h"

#include <glib/gi18n-lib.h>

#define GIGABYTE 1e9

/* What is known of a device once it has been tried. */
typedef struct {
  const PxwDeviceInfo *info;
  char *failure; /* of the self-test, or NULL */
  gboolean opened;
  PxwTarget target;
  PxwMemoryLimits limits;
  double bandwidth; /* bytes a second, or 0 */
} Entry;

static void clear_entry(gpointer entry)
{
  g_free(((Entry *)entry)->failure);
}

static Entry try_device(const PxwDeviceInfo *info)
{
  g_autoptr(PxwDevice) device = NULL;
  g_autoptr(GError) error = NULL;
  if (pxw_device_check(info, &device, &error) && !device)
    device = pxw_device_open(info, NULL, &error);
  Entry entry = {info, pxw_device_get_failure(info), .opened = device != NULL};
  if (error && !entry.failure)
    g_printerr(_("pixweld: '%s' cannot be opened. %s\n"), info->name, error->message);
  if (device) {
    entry.target = pxw_device_get_target(device);
    entry.limits = pxw_device_get_memory_limits(device);
    /* A simulator's speed says nothing. */
    entry.bandwidth = info->kind == PXW_DEVICE_OTHER ? 0 : pxw_device_measure_bandwidth(device);
  }
  return entry;
}

static GArray *try_devices(const GPtrArray *devices, gboolean retest)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(entries, clear_entry);
  for (guint i = 0; devices && i < devices->len; i++) {
    if (retest)
      pxw_device_forget_verdict(devices->pdata[i]);
    Entry entry = try_device(devices->pdata[i]);
    g_array_append_val(entries, entry);
  }
  return entries;
}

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

static void print_abilities(const Entry *entry)
{
  g_autofree char *largest = g_format_size(entry->limits.largest);
  g_autofree char *local = g_format_size(entry->target.local_memory);
  if (entry->bandwidth > 0)
    g_print(_("   Moves %.1f GB a second through its memory, as measured just now\n"),
            entry->bandwidth / GIGABYTE);
  g_print(_("   Holds up to %s in one piece; up to %d work-items share %s of fast memory\n"),
          largest, entry->target.max_group_size, local);
}

static void print_text(const GArray *entries, const PxwDeviceInfo *chosen)
{
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    const PxwDeviceInfo *info = entry->info;
    g_autofree char *memory = g_format_size(info->memory);
    g_print("%-2u %s%s\n", info->index, info->name, info == chosen ? _(" (default)") : "");
    g_print(g_dngettext(GETTEXT_PACKAGE, "   %s, %u compute unit, %s of memory\n",
                        "   %s, %u compute units, %s of memory\n", info->compute_units),
            describe_kind(info->kind), info->compute_units, memory);
    if (entry->opened)
      print_abilities(entry);
    g_print(_("   Driver: %s %s\n"), info->platform_name, info->driver_version);
    if (entry->failure)
      g_print(_("   Failed its self-test, and is not used. %s\n"
                "   Update the driver; 'pixweld devices --retest' tests again.\n"),
              entry->failure);
    else if (entry->opened && !pxw_device_test_is_off())
      g_print(_("   Passed its self-test\n"));
  }
}

static void add_json_entry(JsonBuilder *builder, const Entry *entry, const PxwDeviceInfo *chosen)
{
  const PxwDeviceInfo *info = entry->info;
  const char *verdict = entry->opened && !pxw_device_test_is_off() ? "passed" : "skipped";
  json_builder_begin_object(builder);
  pxw_json_add_int(builder, "index", info->index);
  pxw_json_add_string(builder, "name", info->name);
  pxw_json_add_string(builder, "type", pxw_device_kind_name(info->kind));
  pxw_json_add_boolean(builder, "default", info == chosen);
  pxw_json_add_string(builder, "platform", info->platform_name);
  pxw_json_add_string(builder, "driver", info->driver_version);
  pxw_json_add_int(builder, "compute_units", info->compute_units);
  pxw_json_add_int(builder, "memory", (gint64)info->memory);
  pxw_json_add_int(builder, "bandwidth", (gint64)entry->bandwidth);
  pxw_json_add_int(builder, "largest_allocation", (gint64)entry->limits.largest);
  pxw_json_add_int(builder, "local_memory", (gint64)entry->target.local_memory);
  pxw_json_add_int(builder, "work_group_size", entry->target.max_group_size);
  pxw_json_add_string(builder, "self_test", entry->failure ? "failed" : verdict);
  pxw_json_add_string(builder, "failure", entry->failure);
  json_builder_end_object(builder);
}

static void print_json(const GArray *entries, const PxwDeviceInfo *chosen)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_array(builder);
  for (guint i = 0; i < entries->len; i++)
    add_json_entry(builder, &g_array_index(entries, Entry, i), chosen);
  json_builder_end_array(builder);
  pxw_cli_print_json(builder);
}

static char *describe_findings(const GPtrArray *devices, const PxwDeviceInfo *chosen)
{
  g_auto(GStrv) environment = g_get_environ();
  g_autoptr(GPtrArray) findings = pxw_diagnose(&(PxwMachine){"/", environment, devices, chosen});
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < findings->len; i++) {
    const PxwFinding *finding = findings->pdata[i];
    g_autoptr(GString) cure = g_string_new(finding->cure);
    g_string_replace(cure, "\n", "\n   ", 0);
    g_string_append_printf(text, "\n!  %s\n   %s\n", finding->problem, cure->str);
  }
  return g_string_free(text, FALSE);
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

/* The findings are part of the text, but messages beside JSON or an error. */
static int show_devices(gboolean json, gboolean retest)
{
  g_autoptr(GError) error = NULL;
  const GPtrArray *devices = pxw_device_list(NULL);
  g_autoptr(GArray) entries = try_devices(devices, retest);
  const PxwDeviceInfo *chosen = pxw_device_find(NULL, &error);
  g_autofree char *findings = describe_findings(devices, chosen);
  if (devices && !json) {
    print_text(entries, chosen);
    g_print("%s\n", findings);
    print_cameras_text();
  } else if (devices) {
    print_json(entries, chosen);
  }
  int status = chosen ? PXW_EXIT_DONE : pxw_cli_fail(error);
  if (!devices || json)
    g_printerr("%s", findings);
  return status;
}

int pxw_command_devices(int argc, char **argv)
{
  gboolean json = FALSE, cameras = FALSE, retest = FALSE;
  const GOptionEntry entries[] = {
      {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print the result as JSON")},
      {"cameras", 0, 0, G_OPTION_ARG_NONE, &cameras, N_("List only the cameras")},
      {"retest", 0, 0, G_OPTION_ARG_NONE, &retest, N_("Run each device's self-test again")},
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
  return show_devices(json, retest);
}
