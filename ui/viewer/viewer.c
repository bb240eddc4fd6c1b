#include "viewer/viewer.h"

#include <glib/gi18n.h>

#include "graph/error.h"
#include "viewer/picture-view.h"
#include "widgets.h"

struct _PxwViewer {
  AdwBin parent_instance;
  PxwPictureView *picture;
  GtkWidget *banner, *trust_button, *play_button, *record_button;
  GtkLabel *placeholder, *banner_label, *time_label, *size_label;
  PxwPlayback *playback;
};

G_DEFINE_FINAL_TYPE(PxwViewer, pxw_viewer, ADW_TYPE_BIN)

static void append_time(GString *text, double seconds)
{
  g_string_append_printf(text, "%d:%02d", (int)seconds / 60, (int)seconds % 60);
}

static void set_verb(GtkWidget *button, const char *verb, const char *icon)
{
  if (g_strcmp0(verb, gtk_widget_get_tooltip_text(button)) == 0)
    return;
  gtk_button_set_icon_name(GTK_BUTTON(button), icon);
  gtk_widget_set_tooltip_text(button, verb);
  pxw_widget_set_label(button, verb);
}

static void update_transport(PxwViewer *self)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(self->playback);
  g_autoptr(GString) time = g_string_new(NULL);

  if (status->moving)
    append_time(time, status->position);
  if (status->moving && status->duration > 0)
    append_time(g_string_append(time, " / "), status->duration);
  if (status->recording)
    append_time(g_string_append(time, _(" · Recording ")), status->recorded);
  gtk_label_set_label(self->time_label, time->str);

  if (status->playing && status->moving)
    set_verb(self->play_button, _("Pause"), "media-playback-pause-symbolic");
  else
    set_verb(self->play_button, _("Play"), "media-playback-start-symbolic");
  if (status->recording)
    set_verb(self->record_button, _("Stop Recording"), "media-playback-stop-symbolic");
  else
    set_verb(self->record_button, _("Record"), "media-record-symbolic");
  pxw_widget_set_class(self->record_button, "error", status->recording);
}

/* Text, not a spinner: without a GPU, animating one takes the processor from the compiler. */
static void update_placeholder(PxwViewer *self)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(self->playback);
  GdkTexture *picture = pxw_playback_get_picture(self->playback, NULL);
  gboolean waiting = !picture && !pxw_playback_get_error(self->playback) &&
                     (status->building || status->opening || !status->device);
  g_autofree char *size = picture ? g_strdup_printf("%d × %d", gdk_texture_get_width(picture),
                                                    gdk_texture_get_height(picture))
                                  : g_strdup("");

  gtk_label_set_label(self->size_label, size);
  gtk_label_set_label(self->placeholder,
                      waiting ? (status->building ? _("Building kernels…") : _("Getting ready…"))
                              : _("No picture"));
  gtk_widget_set_visible(GTK_WIDGET(self->placeholder), !picture);
}

static void update_banner(PxwViewer *self)
{
  const GError *error = pxw_playback_get_error(self->playback);
  gtk_widget_set_visible(self->banner, error != NULL);
  if (!error)
    return;

  gboolean untrusted = g_error_matches(error, PXW_ERROR, PXW_ERROR_UNTRUSTED);
  g_autofree char *message = g_utf8_make_valid(error->message, -1);
  gtk_widget_set_tooltip_text(self->banner, untrusted ? NULL : message);
  /* The lines that follow quote the graph's text, which is not on screen. */
  if (g_error_matches(error, PXW_ERROR, PXW_ERROR_GRAPH))
    message[strcspn(message, "\n")] = '\0';
  gtk_label_set_label(self->banner_label,
                      untrusted ? _("This graph needs your permission to run") : message);
  gtk_widget_set_visible(self->trust_button, untrusted);
}

void pxw_viewer_set_playback(PxwViewer *self, PxwPlayback *playback)
{
  self->playback = playback;
  pxw_picture_view_set_playback(self->picture, playback);
  pxw_observe(playback, "status", update_transport, self);
  pxw_observe(playback, "error", update_banner, self);
  pxw_observe(playback, "status", update_placeholder, self);
  pxw_observe(playback, "picture", update_placeholder, self);
  pxw_observe(playback, "error", update_placeholder, self);
  update_transport(self);
  update_placeholder(self);
}

static void pxw_viewer_class_init(PxwViewerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(PXW_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("viewer/viewer.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, picture);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, placeholder);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, banner);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, banner_label);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, trust_button);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, play_button);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, record_button);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, time_label);
  gtk_widget_class_bind_template_child(widget_class, PxwViewer, size_label);
}

static void pxw_viewer_init(PxwViewer *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
