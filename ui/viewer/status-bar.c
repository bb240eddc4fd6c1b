#include "viewer/status-bar.h"

#include <glib/gi18n.h>

#include "fusion/kernel-words.h"
#include "widgets.h"

/* Numbers that change with every frame cannot be read. */
#define SPEED_INTERVAL (G_USEC_PER_SEC / 2)

struct _PxwStatusBar {
  AdwBin parent_instance;
  GtkLabel *device, *route, *tier, *speed;
  gint64 speed_shown_at;
};

G_DEFINE_FINAL_TYPE(PxwStatusBar, pxw_status_bar, ADW_TYPE_BIN)

static char *describe_tier(const PxwPreviewStatus *status, PxwCompiled *compiled)
{
  if (status->building)
    return g_strdup(status->tier == PXW_PREVIEW_TIER_UNFUSED
                        ? _("Unfused, while the fused kernels build…")
                        : _("Building kernels…"));
  if (status->opening)
    return g_strdup(_("Opening the source…"));
  if (status->tier == PXW_PREVIEW_TIER_UNFUSED)
    return g_strdup(_("Unfused: a kernel for each node"));
  if (status->tier == PXW_PREVIEW_TIER_NONE || !compiled)
    return g_strdup("");
  guint count = pxw_compiled_get_kernels(compiled)->len;
  return g_strdup_printf(ngettext("Fused into %u kernel", "Fused into %u kernels", count), count);
}

static char *describe_speed(const PxwPreviewStatus *status)
{
  if (status->tier == PXW_PREVIEW_TIER_NONE)
    return g_strdup("");
  g_autofree char *time = pxw_words_for_time(status->frame_ms);
  if (status->frame_rate > 0)
    return g_strdup_printf(_("%s a frame · %.0f frames/s"), time, status->frame_rate);
  return g_strdup_printf(_("%s a frame"), time);
}

static void set_tooltip(GtkLabel *label, const char *text)
{
  if (g_strcmp0(text, gtk_widget_get_tooltip_text(GTK_WIDGET(label))) != 0)
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
}

static void update(PxwStatusBar *self, PxwPlayback *playback)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(playback);
  g_autofree char *device =
      status->device ? g_strdup_printf(_("Device: %s"), status->device) : g_strdup(_("No device"));
  g_autofree char *route =
      status->route ? g_strdup_printf(_("Display: %s"), status->route) : g_strdup("");
  g_autofree char *tier = describe_tier(status, pxw_playback_get_compiled(playback));

  gtk_label_set_label(self->device, device);
  gtk_label_set_label(self->route, route);
  gtk_label_set_label(self->tier, tier);
  set_tooltip(self->device, status->device_notice);
  pxw_widget_set_class(self->device, "warning", status->device_notice != NULL);
  set_tooltip(self->route, status->route_details);

  gint64 now = g_get_monotonic_time();
  if (status->frame_rate == 0 || now - self->speed_shown_at >= SPEED_INTERVAL) {
    g_autofree char *speed = describe_speed(status);
    gtk_label_set_label(self->speed, speed);
    self->speed_shown_at = now;
  }
}

void pxw_status_bar_set_playback(PxwStatusBar *self, PxwPlayback *playback)
{
  pxw_observe(playback, "status", update, self);
  pxw_observe(playback, "compiled", update, self);
}

static void pxw_status_bar_class_init(PxwStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("viewer/status-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwStatusBar, device);
  gtk_widget_class_bind_template_child(widget_class, PxwStatusBar, route);
  gtk_widget_class_bind_template_child(widget_class, PxwStatusBar, tier);
  gtk_widget_class_bind_template_child(widget_class, PxwStatusBar, speed);
}

static void pxw_status_bar_init(PxwStatusBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  pxw_widget_wrap_tooltip(self->route);
}
