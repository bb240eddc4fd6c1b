/* New, Open and Save, and the question that keeps them from losing changes. */
#include "window-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "canvas/arrange.h"
#include "examples.h"
#include "graph/literal.h"
#include "model/commands.h"
#include "model/paths.h"
#include "model/permits.h"
#include "model/wiring-commands.h"
#include "settings.h"
#include "viewer/error-words.h"
#include "widgets.h"

void pxw_window_show_error(PxwWindow *self, const char *heading, const char *message)
{
  g_autofree char *body = g_utf8_make_valid(message, -1);
  GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(self), heading, body);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  gtk_window_present(GTK_WINDOW(dialog));
}

char *pxw_window_explain(PxwWindow *self, const GError *error)
{
  return pxw_words_for_error(
      error, pxw_document_get_path(pxw_workspace_get_file_document(self->workspace)));
}

void pxw_window_commit_typing(PxwWindow *self)
{
  if (GTK_IS_EDITABLE(gtk_window_get_focus(GTK_WINDOW(self))))
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

/* Takes the step that was waiting, or drops it. */
static void finish_leaving(PxwWindow *self, gboolean proceed)
{
  PxwWindowStep step = self->next_step;
  g_autofree char *argument = g_steal_pointer(&self->next_argument);
  self->next_step = NULL;
  if (step && proceed)
    step(self, argument);
}

static void on_leave_answered(PxwWindow *self, const char *response)
{
  if (g_str_equal(response, "save"))
    pxw_window_save(self);
  else
    finish_leaving(self, g_str_equal(response, "discard"));
}

void pxw_window_leave_graph(PxwWindow *self, PxwWindowStep step, const char *argument)
{
  if (self->next_step)
    return; /* the question is already on screen */
  pxw_window_commit_typing(self);
  if (!pxw_workspace_is_modified(self->workspace)) {
    step(self, argument);
    return;
  }

  self->next_step = step;
  self->next_argument = g_strdup(argument);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), _("Save Changes?"), NULL));
  adw_message_dialog_format_body(dialog, _("“%s” has changes that will be lost if not saved."),
                                 pxw_workspace_get_title(self->workspace));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  adw_message_dialog_set_close_response(dialog, "cancel");
  pxw_observe(dialog, "response", on_leave_answered, self);
  gtk_window_present(GTK_WINDOW(dialog));
}

void pxw_window_note_recent(PxwWindow *self)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(self->workspace));
  if (path)
    pxw_settings_add_recent(path);
}

static void replace_graph(PxwWindow *self, PxwDocument *document, const char *title)
{
  pxw_window_note_recent(self);
  pxw_workspace_replace(self->workspace, document, title);
}

static void select_main_input(PxwWindow *self)
{
  const PxwNode *input = pxw_graph_get_main_input(pxw_workspace_get_file_graph(self->workspace));
  if (input)
    pxw_workspace_select(self->workspace, input->statement->name);
}

void pxw_window_start_graph(PxwWindow *self, const char *source)
{
  g_autofree char *quoted = source ? pxw_quote_string(source) : NULL;
  g_autofree char *text =
      g_strconcat(PXW_DOCUMENT_EMPTY "\nsrc = input(", source ? "source=" : "",
                  source ? quoted : "", ") @ 0, 0\nout = output(src) @ 660, 0\n", NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, NULL);
  replace_graph(self, document, NULL);
  if (source && !g_path_is_absolute(source))
    pxw_workspace_allow_source(self->workspace, source);
  select_main_input(self);
}

void pxw_window_load_example(PxwWindow *self, const char *name)
{
  const char *title;
  g_autoptr(PxwDocument) document = pxw_examples_load(name, &title);
  if (document) {
    replace_graph(self, document, title);
    pxw_workspace_allow_present_code(self->workspace);
    select_main_input(self);
  }
}

static void load_graph(PxwWindow *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwDocument) document = pxw_document_load(path, &error);
  if (!document) {
    g_autofree char *reason = pxw_window_explain(self, error);
    pxw_window_show_error(self, _("Could Not Open the Graph"), reason);
    return;
  }
  replace_graph(self, document, NULL);
  pxw_permits_recall(self->workspace);
  if (!pxw_window_offer_own_draft(self))
    pxw_window_review_trust(self);
}

/* An absolute path, or the URI of a file that has none. */
static char *locate(GFile *file)
{
  char *path = g_file_get_path(file);
  return path ? path : g_file_get_uri(file);
}

void pxw_window_start_with(PxwWindow *self, GFile *file)
{
  g_autofree char *location = locate(file);
  if (pxw_paths_is_graph(location)) {
    g_autoptr(PxwDocument) empty = pxw_document_parse(PXW_DOCUMENT_EMPTY, NULL);
    pxw_workspace_replace(self->workspace, empty, NULL); /* stays if the file cannot be read */
    load_graph(self, location);
  } else {
    pxw_window_start_graph(self, location);
    pxw_settings_add_recent(location);
  }
}

void pxw_window_open(PxwWindow *self, GFile *file, const char *input)
{
  g_autofree char *location = locate(file);
  if (pxw_paths_is_graph(location)) {
    pxw_window_leave_graph(self, load_graph, location);
  } else {
    pxw_command_set_source(self->workspace, input, location);
    pxw_settings_add_recent(location);
  }
}

GtkFileChooser *pxw_window_prepare_chooser(PxwWindow *self, const char *title,
                                           GtkFileChooserAction action, GCallback on_response)
{
  g_clear_object(&self->chooser);
  const char *path = pxw_document_get_path(pxw_workspace_get_file_document(self->workspace));
  self->chooser = pxw_file_chooser_new(self, title, action, path);
  pxw_observe(self->chooser, "response", on_response, self);
  return GTK_FILE_CHOOSER(self->chooser);
}

GFile *pxw_window_take_choice(PxwWindow *self, int response)
{
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser))
                                         : NULL;
}

typedef enum {
  FILES_GRAPHS = 1 << 0,
  FILES_MEDIA = 1 << 1,
  FILES_ANY = 1 << 2,
} Files;

static void add_filter(GtkFileChooser *chooser, const char *name, Files files)
{
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  gtk_file_filter_set_name(filter, name);
  if (files & FILES_GRAPHS)
    gtk_file_filter_add_suffix(filter, PXW_GRAPH_EXTENSION);
  if (files & FILES_MEDIA) {
    gtk_file_filter_add_mime_type(filter, "image/*");
    gtk_file_filter_add_mime_type(filter, "video/*");
    gtk_file_filter_add_suffix(filter, "y4m");
  }
  if (files & FILES_ANY)
    gtk_file_filter_add_pattern(filter, "*");
  gtk_file_chooser_add_filter(chooser, filter);
}

static void on_open_chosen(PxwWindow *self, int response)
{
  g_autoptr(GFile) file = pxw_window_take_choice(self, response);
  if (file)
    pxw_window_open(self, file, self->choosing_for);
}

static void ask_for_file(PxwWindow *self, Files files, GCallback on_response)
{
  gboolean graphs = files & FILES_GRAPHS;
  GtkFileChooser *chooser =
      pxw_window_prepare_chooser(self, graphs ? _("Open") : _("Choose a Picture or Video"),
                                 GTK_FILE_CHOOSER_ACTION_OPEN, on_response);
  add_filter(chooser, graphs ? _("Graphs, Pictures and Videos") : _("Pictures and Videos"), files);
  add_filter(chooser, _("All Files"), FILES_ANY);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void pxw_window_choose_file(PxwWindow *self, const char *input)
{
  g_free(self->choosing_for);
  self->choosing_for = g_strdup(input);
  ask_for_file(self, input ? FILES_MEDIA : FILES_MEDIA | FILES_GRAPHS, G_CALLBACK(on_open_chosen));
}

static void on_new_input_chosen(PxwWindow *self, int response)
{
  g_autoptr(GFile) file = pxw_window_take_choice(self, response);
  if (!file)
    return;
  g_autofree char *location = locate(file);
  if (pxw_paths_is_graph(location)) {
    pxw_workspace_tell(self->workspace, _("A graph cannot be an input; choose Open to edit it"));
    return;
  }
  graphene_point_t at = pxw_canvas_find_room(self->canvas, pxw_canvas_get_pointer(self->canvas));
  pxw_command_add_inputs(self->workspace, (const char *[]){location, NULL}, round(at.x),
                         round(at.y));
  pxw_settings_add_recent(location);
}

void pxw_window_choose_new_input(PxwWindow *self)
{
  if (pxw_command_check_sources(self->workspace))
    ask_for_file(self, FILES_MEDIA, G_CALLBACK(on_new_input_chosen));
}

static void save_to(PxwWindow *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  gboolean saved = pxw_workspace_save(self->workspace, path, &error);
  if (saved) {
    pxw_window_remember_trust(self);
    pxw_window_note_recent(self);
  } else {
    pxw_window_show_error(self, _("Could Not Save the Graph"), error->message);
  }
  finish_leaving(self, saved);
}

static void on_save_chosen(PxwWindow *self, int response)
{
  g_autoptr(GFile) file = pxw_window_take_choice(self, response);
  if (!file) {
    finish_leaving(self, FALSE);
    return;
  }

  g_autofree char *chosen = locate(file);
  /* The chooser has asked about replacing the name that was typed, but not the suffixed one. */
  g_autofree char *path =
      g_strconcat(chosen, pxw_paths_is_graph(chosen) ? "" : PXW_GRAPH_SUFFIX, NULL);
  if (pxw_paths_is_graph(chosen) || !g_file_test(path, G_FILE_TEST_EXISTS)) {
    save_to(self, path);
    return;
  }
  g_autofree char *message =
      g_strdup_printf(_("“%s” already exists. To replace it, type its whole name."), path);
  pxw_window_show_error(self, _("Could Not Save the Graph"), message);
  finish_leaving(self, FALSE);
}

void pxw_window_save_as(PxwWindow *self)
{
  pxw_window_commit_typing(self);
  const char *title = pxw_workspace_get_title(self->workspace);
  g_autofree char *name =
      g_strconcat(title, pxw_paths_is_graph(title) ? "" : PXW_GRAPH_SUFFIX, NULL);
  GtkFileChooser *chooser = pxw_window_prepare_chooser(
      self, _("Save Graph"), GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK(on_save_chosen));
  gtk_file_chooser_set_current_name(chooser, name);
  add_filter(chooser, _("Graphs"), FILES_GRAPHS);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void pxw_window_save(PxwWindow *self)
{
  pxw_window_commit_typing(self);
  PxwFileChange change = pxw_follower_check(self->follower);
  if (change == PXW_FILE_CONFLICT || change == PXW_FILE_REFUSED) {
    finish_leaving(self, FALSE);
    return;
  }
  g_autofree char *path =
      g_strdup(pxw_document_get_path(pxw_workspace_get_file_document(self->workspace)));
  if (path)
    save_to(self, path);
  else
    pxw_window_save_as(self);
}
