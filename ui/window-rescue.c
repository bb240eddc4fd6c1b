/* The questions that keep work from being lost to a crash, or to another program's changes. */
#include "window-private.h"

#include <glib/gi18n.h>

#include "model/draft.h"
#include "model/permits.h"
#include "widgets.h"

static void on_conflict_answered(PxwWindow *self, const char *response)
{
  self->in_conflict = FALSE;
  if (g_str_equal(response, "reload"))
    pxw_follower_reload(self->follower);
}

static void ask_about_conflict(PxwWindow *self)
{
  if (self->in_conflict)
    return;
  self->in_conflict = TRUE;
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), _("Reload the Graph?"), NULL));
  adw_message_dialog_format_body(
      dialog,
      _("Another program has changed “%s”, and you have unsaved changes. After reloading, Undo "
        "brings yours back."),
      pxw_workspace_get_title(self->workspace));
  adw_message_dialog_add_responses(dialog, "keep", _("_Keep Mine"), "reload", _("_Reload"), NULL);
  adw_message_dialog_set_default_response(dialog, "keep");
  adw_message_dialog_set_close_response(dialog, "keep");
  pxw_observe(dialog, "response", on_conflict_answered, self);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void explain_refusal(PxwWindow *self)
{
  g_autofree char *reason = pxw_window_explain(self, pxw_follower_get_error(self->follower));
  g_autofree char *message = g_strjoin(
      "\n\n", reason,
      _("Another program has replaced the file. To keep the graph as it is here, choose Save As."),
      NULL);
  pxw_window_show_error(self, _("Could Not Reload the Graph"), message);
}

void pxw_window_follow_file(gpointer window, PxwFileChange change)
{
  PxwWindow *self = window;
  if (change == PXW_FILE_CONFLICT) {
    ask_about_conflict(self);
  } else if (change == PXW_FILE_RELOADED) {
    pxw_permits_recall(self->workspace);
    pxw_window_review_trust(self);
  } else if (change == PXW_FILE_REFUSED) {
    explain_refusal(self);
  } else {
    pxw_workspace_tell(self->workspace,
                       _("The graph’s file is gone or unreadable. Save to write it again."));
  }
}

void pxw_window_recover(PxwWindow *self, const char *id)
{
  pxw_window_note_recent(self);
  if (!pxw_autosave_recover(self->autosave, id))
    pxw_workspace_tell(self->workspace, _("Another window has taken those changes"));
  pxw_window_review_trust(self);
}

static void on_draft_answered(PxwWindow *self, const char *response, GObject *dialog)
{
  const char *id = g_object_get_data(dialog, "draft");
  if (g_str_equal(response, "recover")) {
    pxw_window_recover(self, id);
    return;
  }
  if (g_str_equal(response, "discard"))
    pxw_draft_discard(id);
  pxw_window_review_trust(self);
}

static void ask_about_draft(PxwWindow *self, const PxwDraft *draft)
{
  g_autofree char *time = pxw_draft_describe_time(draft);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(self), _("Recover Unsaved Changes?"), NULL));
  adw_message_dialog_format_body(dialog,
                                 _("The editor ended before your changes to “%s” were saved (%s)."),
                                 draft->title, time);
  adw_message_dialog_add_responses(dialog, "later", _("_Later"), "discard", _("_Discard"),
                                   "recover", _("_Recover"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "recover");
  adw_message_dialog_set_close_response(dialog, "later");
  g_object_set_data_full(G_OBJECT(dialog), "draft", g_strdup(draft->id), g_free);
  pxw_observe(dialog, "response", on_draft_answered, self);
  gtk_window_present(GTK_WINDOW(dialog));
}

gboolean pxw_window_offer_own_draft(PxwWindow *self)
{
  PxwDocument *document = pxw_workspace_get_file_document(self->workspace);
  g_autoptr(GPtrArray) drafts = pxw_draft_list_abandoned();
  for (guint i = 0; i < drafts->len; i++) {
    const PxwDraft *draft = drafts->pdata[i];
    if (g_strcmp0(draft->path, pxw_document_get_path(document)) == 0 &&
        !g_str_equal(draft->text, pxw_document_get_text(document))) {
      ask_about_draft(self, draft);
      return TRUE;
    }
  }
  return FALSE;
}

void pxw_window_offer_any_draft(PxwWindow *self)
{
  g_autoptr(GPtrArray) drafts = pxw_draft_list_abandoned();
  if (drafts->len == 0)
    return;
  const PxwDraft *newest = drafts->pdata[0];
  g_autofree char *markup =
      g_markup_printf_escaped(_("Unsaved changes to “%s” were found"), newest->title);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_timeout(toast, 0);
  adw_toast_set_button_label(toast, _("_Recover"));
  adw_toast_set_action_name(toast, "win.recover");
  adw_toast_set_action_target(toast, "s", newest->id);
  pxw_window_show_toast(self, toast);
}
