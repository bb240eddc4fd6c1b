/* Asks before a graph from a file gets to run code or pipelines, or use the network or a camera. */
#include "window-private.h"

#include <glib/gi18n.h>

#include "catalog/trust.h"
#include "model/permits.h"
#include "widgets.h"

#define LIST_WIDTH_CHARS 32
#define MAX_LIST_HEIGHT 200

void pxw_window_remember_trust(PxwWindow *self)
{
  g_autoptr(GError) error = NULL;
  if (pxw_permits_remember(self->workspace, &error))
    return;
  g_autofree char *message =
      g_strdup_printf(_("What you allowed could not be remembered. %s"), error->message);
  pxw_workspace_tell(self->workspace, message);
}

static void on_allowed(PxwWindow *self, const char *response, GObject *dialog)
{
  pxw_workspace_allow(self->workspace, g_object_get_data(dialog, "items"));
  pxw_window_remember_trust(self);
}

/* All of it, however long, since the answer covers all of it. */
static GtkWidget *new_list(const GPtrArray *items)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  for (guint i = 0; i < items->len; i++) {
    const PxwTrustItem *item = items->pdata[i];
    GtkWidget *label = pxw_paragraph_new(item->description, "request");
    /* The list is as tall as its text at the least width. */
    gtk_label_set_width_chars(GTK_LABEL(label), LIST_WIDTH_CHARS);
    gtk_box_append(GTK_BOX(box), label);
  }
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy", GTK_POLICY_NEVER,
                      "propagate-natural-height", TRUE, "max-content-height", MAX_LIST_HEIGHT,
                      NULL);
}

void pxw_window_review_trust(PxwWindow *self)
{
  if (self->trust_dialog)
    gtk_window_close(self->trust_dialog); /* it asks about what the graph was */
  g_autoptr(GPtrArray) items = pxw_workspace_list_untrusted(self->workspace);
  if (items->len == 0)
    return;

  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
      GTK_WINDOW(self), _("Trust This Graph?"),
      _("It asks for more than reading files. Allow that only if you trust where the graph came "
        "from. You can edit it either way.")));
  adw_message_dialog_set_extra_child(dialog, new_list(items));
  adw_message_dialog_add_responses(dialog, "deny", _("_Don’t Allow"), "allow", _("_Allow"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "allow", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response(dialog, "deny");
  adw_message_dialog_set_close_response(dialog, "deny");
  g_object_set_data_full(G_OBJECT(dialog), "items", g_steal_pointer(&items),
                         (GDestroyNotify)g_ptr_array_unref);
  pxw_observe(dialog, "response::allow", on_allowed, self);
  g_set_weak_pointer(&self->trust_dialog, GTK_WINDOW(dialog));
  gtk_window_present(GTK_WINDOW(dialog));
}
