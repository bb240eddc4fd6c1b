#include "viewer/playback-private.h"

#include <glib/gi18n.h>

#include "viewer/memory-texture.h"
#include "widgets.h"

G_DEFINE_FINAL_TYPE(PxwPlayback, pxw_playback, G_TYPE_OBJECT)

enum {
  PICTURE,
  STATUS,
  COMPILED,
  ERROR,
  SCOPE,
  PROBE,
  THUMBNAILS,
  N_SIGNALS,
};
static guint signals[N_SIGNALS];

static GdkTexture *wrap_image(PxwPlayback *self, PxwDisplayImage *image)
{
  if (image->texture)
    return gdk_gl_texture_new(self->texture_context, image->texture, image->width, image->height,
                              (GDestroyNotify)pxw_display_image_unref,
                              pxw_display_image_ref(image));
  g_autoptr(GBytes) bytes = pxw_display_image_get_bytes(image);
  return pxw_memory_texture_new(bytes, image->width, image->height, image->stride);
}

static void on_picture(PxwDisplayImage *image, gpointer data)
{
  PxwPlayback *self = data;
  g_clear_object(&self->picture);
  if (image) {
    self->picture = wrap_image(self, image);
    self->aspect = image->pixel_aspect * image->width / image->height;
  }
  g_signal_emit(self, signals[PICTURE], 0);
}

static void on_status(const PxwPreviewStatus *status, gpointer data)
{
  PxwPlayback *self = data;
  const char *notice = g_intern_string(status->device_notice);
  if (notice && notice != self->status.device_notice)
    pxw_workspace_tell(self->workspace, notice);
  self->status = *status;
  self->status.device_notice = notice;
  self->status.device = g_intern_string(status->device);
  self->status.route = g_intern_string(status->route);
  self->status.route_details = g_intern_string(status->route_details);
  self->status.failed_input = g_intern_string(status->failed_input);
  self->status.node = g_intern_string(status->node);
  g_strfreev(self->devices);
  self->devices = g_strdupv((GStrv)status->devices);
  self->status.devices = (const char *const *)self->devices;
  g_free(self->kernel_ms);
  self->kernel_ms = g_memdup2(status->kernel_ms, status->n_kernels * sizeof(double));
  self->status.kernel_ms = self->kernel_ms;
  g_signal_emit(self, signals[STATUS], 0);
}

static void on_compiled(PxwCompiled *compiled, gpointer data)
{
  PxwPlayback *self = data;
  g_autoptr(PxwCompiled) previous = self->compiled;
  self->compiled = compiled ? pxw_compiled_ref(compiled) : NULL;
  g_signal_emit(self, signals[COMPILED], 0);
}

static void on_error(const GError *error, gpointer data)
{
  PxwPlayback *self = data;
  g_clear_error(&self->error);
  self->error = error ? g_error_copy(error) : NULL;
  g_signal_emit(self, signals[ERROR], 0);
}

static void on_recorded(const GError *error, gpointer data)
{
  PxwPlayback *self = data;
  g_autofree char *name = g_filename_display_name(self->recording);
  g_autofree char *message = error ? g_strdup_printf(_("Recording stopped. %s"), error->message)
                                   : g_strdup_printf(_("Recorded “%s”"), name);
  pxw_workspace_tell(self->workspace, message);
}

static void on_snapshot(const char *path, const GError *error, gpointer data)
{
  PxwPlayback *self = data;
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *message = error ? g_strdup_printf(_("No snapshot was saved. %s"), error->message)
                                   : g_strdup_printf(_("Saved “%s”"), name);
  pxw_workspace_tell(self->workspace, message);
}

static void send_graph(PxwPlayback *self)
{
  if (!self->preview)
    return;

  PxwGraph *graph = pxw_workspace_get_played_graph(self->workspace);
  g_autoptr(GPtrArray) inputs = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  pxw_preview_clear_sources(self->preview);
  for (guint i = 0; i < inputs->len; i++) {
    const PxwNode *input = inputs->pdata[i];
    const char *source = pxw_workspace_get_allowed_source(self->workspace, input);
    if (source)
      pxw_preview_set_source(self->preview, input->statement->name, source);
  }
  pxw_preview_set_trusted(self->preview, pxw_workspace_is_trusted(self->workspace));
  pxw_preview_set_graph(self->preview, graph);
}

/* The last good picture of one graph says nothing about the next. */
static void on_replaced(PxwPlayback *self)
{
  pxw_playback_set_node(self, NULL);
  pxw_playback_set_second_node(self, NULL);
  pxw_playback_clear_views(self);
  on_picture(NULL, self);
  on_compiled(NULL, self);
  if (!self->preview)
    return;
  pxw_preview_stop_recording(self->preview);
  pxw_preview_set_playing(self->preview, TRUE);
}

static gboolean make_current(gpointer context)
{
  gdk_gl_context_make_current(context);
  return gdk_gl_context_get_current() == context;
}

static void clear_current(gpointer context)
{
  gdk_gl_context_clear_current();
}

static GdkGLContext *create_context(GdkDisplay *display)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(display, &error);
  if (!context || !gdk_gl_context_realize(context, &error)) {
    g_debug("Pictures will go through memory: %s", error->message);
    return NULL;
  }
  gdk_gl_context_clear_current();
  return g_steal_pointer(&context);
}

void pxw_playback_start(PxwPlayback *self, GtkNative *window)
{
  PxwPreviewCallbacks callbacks = {
      .picture = on_picture,
      .status = on_status,
      .compiled = on_compiled,
      .error = on_error,
      .recorded = on_recorded,
      .snapshot = on_snapshot,
  };
  pxw_playback_connect_views(&callbacks);

  if (!GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(window))) {
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(window));
    self->render_context = create_context(display);
    self->texture_context = create_context(display);
  }
  self->gl = (PxwGlContext){make_current, clear_current, self->render_context};
  gboolean has_gl = self->render_context && self->texture_context;
  self->preview = pxw_preview_new(has_gl ? &self->gl : NULL, &callbacks, self);
  pxw_playback_send_choices(self);
  send_graph(self);
}

void pxw_playback_stop(PxwPlayback *self)
{
  g_clear_object(&self->picture);
  g_clear_pointer(&self->preview, pxw_preview_free);
  g_clear_object(&self->render_context);
  g_clear_object(&self->texture_context);
}

void pxw_playback_toggle(PxwPlayback *self)
{
  pxw_playback_set_playing(self, !self->status.playing);
}

void pxw_playback_set_playing(PxwPlayback *self, gboolean playing)
{
  if (self->preview)
    pxw_preview_set_playing(self->preview, playing);
}

void pxw_playback_seek(PxwPlayback *self, double seconds)
{
  if (self->preview)
    pxw_preview_seek(self->preview, seconds);
}

void pxw_playback_seek_frame(PxwPlayback *self, gint64 frame)
{
  if (self->preview)
    pxw_preview_seek_frame(self->preview, frame);
}

void pxw_playback_step(PxwPlayback *self, int frames)
{
  if (self->preview)
    pxw_preview_step(self->preview, frames);
}

/* A new name in one of the user's folders, or else at home. */
static char *name_file(GUserDirectory directory, const char *suffix)
{
  const char *folder = g_get_user_special_dir(directory);
  if (!folder || !g_file_test(folder, G_FILE_TEST_IS_DIR))
    folder = g_get_home_dir();
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree char *date = g_date_time_format(now, "Pixweld %Y-%m-%d %H-%M-%S");
  g_autofree char *stem = g_build_filename(folder, date, NULL);

  char *path = g_strconcat(stem, suffix, NULL);
  for (int n = 2; g_file_test(path, G_FILE_TEST_EXISTS); n++) {
    g_free(path);
    path = g_strdup_printf("%s (%d)%s", stem, n, suffix);
  }
  return path;
}

void pxw_playback_toggle_recording(PxwPlayback *self)
{
  if (!self->preview)
    return;
  if (self->status.recording) {
    pxw_preview_stop_recording(self->preview);
    return;
  }
  g_free(self->recording);
  self->recording = name_file(G_USER_DIRECTORY_VIDEOS, ".mp4");
  self->status.recording = TRUE;
  pxw_preview_start_recording(self->preview, self->recording);
  pxw_preview_set_playing(self->preview, TRUE);
}

void pxw_playback_take_snapshot(PxwPlayback *self)
{
  g_autofree char *path = name_file(G_USER_DIRECTORY_PICTURES, ".png");
  if (self->preview)
    pxw_preview_take_snapshot(self->preview, path);
}

GdkTexture *pxw_playback_get_picture(PxwPlayback *self, double *aspect)
{
  if (aspect)
    *aspect = self->aspect;
  return self->picture;
}

const PxwPreviewStatus *pxw_playback_get_status(PxwPlayback *self)
{
  return &self->status;
}

PxwCompiled *pxw_playback_get_compiled(PxwPlayback *self)
{
  return self->compiled;
}

const GError *pxw_playback_get_error(PxwPlayback *self)
{
  return self->error;
}

static void pxw_playback_finalize(GObject *object)
{
  PxwPlayback *self = PXW_PLAYBACK(object);
  pxw_playback_stop(self);
  g_clear_pointer(&self->compiled, pxw_compiled_unref);
  g_clear_error(&self->error);
  g_clear_object(&self->second_picture);
  g_clear_object(&self->scope);
  g_clear_pointer(&self->probe, pxw_probe_unref);
  g_hash_table_unref(self->thumbnails);
  g_strfreev(self->devices);
  g_free(self->kernel_ms);
  g_free(self->node);
  g_free(self->second_node);
  g_free(self->device);
  g_free(self->scope_type);
  g_free(self->recording);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(pxw_playback_parent_class)->finalize(object);
}

static void pxw_playback_class_init(PxwPlaybackClass *klass)
{
  static const char *const names[N_SIGNALS] = {
      [PICTURE] = "picture", [STATUS] = "status", [COMPILED] = "compiled",     [ERROR] = "error",
      [SCOPE] = "scope",     [PROBE] = "probe",   [THUMBNAILS] = "thumbnails",
  };

  G_OBJECT_CLASS(klass)->finalize = pxw_playback_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new(names[i], PXW_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void pxw_playback_init(PxwPlayback *self)
{
  self->looping = self->fusing = TRUE;
  self->thumbnails = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
  self->devices = g_new0(char *, 1);
  self->status.devices = (const char *const *)self->devices;
  self->status.reduction = 1;
}

PxwPlayback *pxw_playback_new(PxwWorkspace *workspace)
{
  PxwPlayback *self = g_object_new(PXW_TYPE_PLAYBACK, NULL);
  self->workspace = g_object_ref(workspace);
  pxw_observe(workspace, "replaced", on_replaced, self);
  pxw_observe(workspace, "changed", send_graph, self);
  return self;
}
