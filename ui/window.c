#include "window-private.h"

#include <glib/gi18n.h>

#include "examples.h"
#include "widgets.h"

#define TOAST_LINES 4
#define LEAST_TOAST_SECONDS 5
#define CHARACTERS_READ_A_SECOND 15

G_DEFINE_FINAL_TYPE(PxwWindow, pxw_window, ADW_TYPE_APPLICATION_WINDOW)

static void update_title(PxwWindow *self)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_document(self->workspace));
  g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
  g_autofree char *subtitle = folder ? g_filename_display_name(folder) : g_strdup("");
  g_autofree char *title = g_strconcat(pxw_workspace_is_modified(self->workspace) ? "• " : "",
                                       pxw_workspace_get_title(self->workspace), NULL);
  g_autofree char *full_title = g_strdup_printf(_("%s – Pixweld"), title);

  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, subtitle);
  gtk_window_set_title(GTK_WINDOW(self), full_title);
}

static void forget_toast(PxwWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    self->toast = NULL;
}

static void dismiss_toast(PxwWindow *self)
{
  if (self->toast)
    adw_toast_dismiss(self->toast);
}

void pxw_window_show_toast(PxwWindow *self, AdwToast *toast)
{
  dismiss_toast(self);
  self->toast = toast;
  pxw_observe(toast, "dismissed", forget_toast, self);
  adw_toast_overlay_add_toast(self->toasts, toast);
}

/* A toast's own title is cut off after one line. */
static void show_message(PxwWindow *self, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  GtkWidget *label = pxw_label_new(valid, "heading");
  g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", TOAST_LINES,
               "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  guint seconds = MAX(LEAST_TOAST_SECONDS, g_utf8_strlen(valid, -1) / CHARACTERS_READ_A_SECOND);
  pxw_window_show_toast(
      self, g_object_new(ADW_TYPE_TOAST, "custom-title", label, "timeout", seconds, NULL));
}

/* Whichever widget is dragged, its edits are one step until the button or key is let go. */
static gboolean on_event(PxwWindow *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_KEY_RELEASE)
    pxw_workspace_end_gesture(self->workspace);
  return GDK_EVENT_PROPAGATE;
}

static void destroy_now(gpointer data)
{
  g_autoptr(GtkWindow) window = data;
  gtk_window_destroy(window);
}

/* Not at once: the dialog whose answer led here must go before its parent does. */
static void destroy_window(PxwWindow *self, const char *argument)
{
  g_idle_add_once(destroy_now, g_object_ref(self));
}

static gboolean pxw_window_close_request(GtkWindow *window)
{
  PxwWindow *self = PXW_WINDOW(window);
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas)); /* commits a half-typed value */
  if (!pxw_workspace_is_modified(self->workspace))
    return GTK_WINDOW_CLASS(pxw_window_parent_class)->close_request(window);
  pxw_window_leave_graph(self, destroy_window, NULL);
  return GDK_EVENT_STOP;
}

static void pxw_window_realize(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(pxw_window_parent_class)->realize(widget);
  pxw_widget_set_class(widget, "software",
                       GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(GTK_NATIVE(widget))));
  pxw_playback_start(PXW_WINDOW(widget)->playback, GTK_NATIVE(widget));
}

static void pxw_window_unrealize(GtkWidget *widget)
{
  PxwWindow *self = PXW_WINDOW(widget);
  pxw_window_note_recent(self);
  pxw_window_remember_layout(self);
  g_clear_pointer(&self->follower, pxw_follower_free);
  g_clear_pointer(&self->autosave, pxw_autosave_free);

  /* The renderer lets go of the preview's textures first. */
  GTK_WIDGET_CLASS(pxw_window_parent_class)->unrealize(widget);
  pxw_playback_stop(self->playback);
}

static void pxw_window_finalize(GObject *object)
{
  PxwWindow *self = PXW_WINDOW(object);
  g_clear_weak_pointer(&self->trust_dialog);
  g_clear_object(&self->chooser);
  g_free(self->choosing_for);
  g_free(self->next_argument);
  g_object_unref(self->fusion);
  g_object_unref(self->playback);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(pxw_window_parent_class)->finalize(object);
}

static void pxw_window_class_init(PxwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_window_finalize;
  widget_class->realize = pxw_window_realize;
  widget_class->unrealize = pxw_window_unrealize;
  GTK_WINDOW_CLASS(klass)->close_request = pxw_window_close_request;

  g_type_ensure(PXW_TYPE_CANVAS);
  g_type_ensure(PXW_TYPE_CODE_PANE);
  g_type_ensure(PXW_TYPE_INSPECTOR);
  g_type_ensure(PXW_TYPE_MINIMAP);
  g_type_ensure(PXW_TYPE_PALETTE);
  g_type_ensure(PXW_TYPE_STATUS_BAR);
  g_type_ensure(PXW_TYPE_VIEWER);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, title);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, lessons_menu);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, examples_menu);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, devices_menu);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, canvas);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, canvas_menu_button);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, palette);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, minimap);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, inspector);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, viewer);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, code_pane);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, fusion_summary);
  gtk_widget_class_bind_template_child(widget_class, PxwWindow, status_bar);
  gtk_widget_class_bind_template_callback(widget_class, on_event);
  pxw_window_prepare_structure(widget_class);
  pxw_window_add_shortcuts(widget_class);
}

static void pxw_window_init(PxwWindow *self)
{
  self->workspace = pxw_workspace_new();
  self->playback = pxw_playback_new(self->workspace);
  self->autosave = pxw_autosave_new(self->workspace);
  self->follower = pxw_follower_new(self->workspace, pxw_window_follow_file, self);
  gtk_widget_init_template(GTK_WIDGET(self));

  pxw_canvas_set_workspace(self->canvas, self->workspace);
  pxw_window_set_up_canvas(self);
  pxw_window_add_structure(self);
  pxw_inspector_set_workspace(self->inspector, self->workspace, self->playback);
  pxw_inspector_add_actions(self->inspector, G_ACTION_MAP(self));
  pxw_viewer_connect(self->viewer, self->workspace, self->playback);
  pxw_window_add_fusion(self);
  pxw_status_bar_set_playback(self->status_bar, self->playback);
  pxw_observe(self->workspace, "changed", update_title, self);
  pxw_observe(self->workspace, "replaced", dismiss_toast, self);
  pxw_observe(self->workspace, "message", show_message, self);
  pxw_examples_fill_menu(pxw_examples_list_lessons(), self->lessons_menu, "win.open-example");
  pxw_examples_fill_menu(pxw_examples_list(), self->examples_menu, "win.open-example");
  pxw_window_add_actions(self);
  pxw_window_add_devices(self);
  pxw_window_restore_layout(self);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->canvas));
}

void pxw_window_present_new(GtkApplication *application, GFile *file)
{
  PxwWindow *self = g_object_new(PXW_TYPE_WINDOW, "application", application, NULL);
  /* First, so that any question about the file has a window to stand over. */
  gtk_window_present(GTK_WINDOW(self));
  if (file)
    pxw_window_start_with(self, file);
  else
    pxw_window_load_example(self, PXW_FIRST_EXAMPLE);
  if (!pxw_document_get_path(pxw_workspace_get_file_document(self->workspace)))
    pxw_window_offer_any_draft(self);
}
