#include "canvas/breadcrumb.h"

#include <glib/gi18n.h>

#include "widgets.h"

struct _PxwBreadcrumb {
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE(PxwBreadcrumb, pxw_breadcrumb, ADW_TYPE_BIN)

static GtkWidget *new_label(const char *text)
{
  return g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

static GtkWidget *new_step(const char *name, guint depth)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", new_label(name), NULL);
  g_autofree char *label = g_strdup_printf(_("Back to %s"), name);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", depth);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.leave-to");
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_set_tooltip_text(button, label);
  pxw_widget_set_label(button, label);
  return button;
}

static void update(PxwBreadcrumb *self, PxwWorkspace *workspace)
{
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  const char *const *trail = pxw_workspace_get_trail(workspace);

  for (guint depth = 0; trail[depth]; depth++) {
    gtk_box_append(box, new_step(depth > 0 ? trail[depth - 1] : _("Graph"), depth));
    gtk_box_append(box, gtk_image_new_from_icon_name("go-next-symbolic"));
    if (!trail[depth + 1])
      gtk_box_append(box, new_label(trail[depth]));
  }
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}

void pxw_breadcrumb_set_workspace(PxwBreadcrumb *self, PxwWorkspace *workspace)
{
  pxw_observe(workspace, "moved", update, self);
  pxw_observe(workspace, "replaced", update, self);
}

static void pxw_breadcrumb_class_init(PxwBreadcrumbClass *klass)
{
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "breadcrumb");
}

static void pxw_breadcrumb_init(PxwBreadcrumb *self)
{
}
