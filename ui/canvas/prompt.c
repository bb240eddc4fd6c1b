#include "canvas/prompt.h"

#include <glib/gi18n.h>

#include "widgets.h"

#define WIDTH_CHARS 26
#define SPACING 6

typedef struct {
  GtkWidget *canvas, *popover, *entry, *problem;
  PxwPromptFunc answered;
  gpointer owner;
  char *subject;
} Question;

static void question_free(gpointer data)
{
  g_free(((Question *)data)->subject);
  g_free(data);
}

static void answer(Question *self, const char *text)
{
  g_autoptr(GError) error = NULL;
  if (self->answered(self->owner, self->subject, text, &error)) {
    gtk_popover_popdown(GTK_POPOVER(self->popover));
    return;
  }
  gtk_label_set_text(GTK_LABEL(self->problem), error->message);
  gtk_widget_show(self->problem);
  gtk_widget_add_css_class(self->entry, "error");
}

static void on_activate(Question *self)
{
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  answer(self, g_strstrip(text));
}

static void on_delete(Question *self)
{
  answer(self, NULL);
}

static void remove_popover(gpointer data)
{
  g_autoptr(GtkWidget) popover = data;
  if (gtk_widget_get_parent(popover))
    gtk_widget_unparent(popover);
}

/* GTK goes on using the popover after this signal. */
static void on_closed(Question *self)
{
  gtk_widget_grab_focus(self->canvas);
  g_idle_add_once(remove_popover, g_object_ref(self->popover));
}

static GtkWidget *new_button(Question *self, const char *icon, const char *label, GCallback clicked)
{
  GtkWidget *button = gtk_button_new_from_icon_name(icon);
  gtk_widget_set_tooltip_text(button, label);
  pxw_widget_set_label(button, label);
  g_signal_connect_swapped(button, "clicked", clicked, self);
  return button;
}

static GtkWidget *new_content(Question *self, const PxwPrompt *prompt)
{
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, SPACING));
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING));
  GtkWidget *apply =
      new_button(self, "object-select-symbolic", _("Apply"), G_CALLBACK(on_activate));

  self->entry =
      g_object_new(GTK_TYPE_ENTRY, "text", prompt->text, "width-chars", WIDTH_CHARS, NULL);
  pxw_widget_set_label(self->entry, prompt->label);
  g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_activate), self);
  self->problem = pxw_paragraph_new("", "error");
  gtk_label_set_max_width_chars(GTK_LABEL(self->problem), WIDTH_CHARS);
  gtk_widget_hide(self->problem);
  gtk_widget_add_css_class(apply, "suggested-action");

  gtk_box_append(row, self->entry);
  gtk_box_append(row, apply);
  if (prompt->can_delete)
    gtk_box_append(row, new_button(self, "user-trash-symbolic", _("Remove From the Canvas"),
                                   G_CALLBACK(on_delete)));
  gtk_box_append(column, pxw_label_new(prompt->label, "heading"));
  gtk_box_append(column, GTK_WIDGET(row));
  gtk_box_append(column, self->problem);
  return GTK_WIDGET(column);
}

void pxw_prompt_show(PxwCanvas *canvas, const PxwPrompt *prompt)
{
  Question *self = g_new(Question, 1);
  *self = (Question){GTK_WIDGET(canvas), gtk_popover_new(), .answered = prompt->answered,
                     .owner = prompt->owner, .subject = g_strdup(prompt->subject)};
  g_object_set_data_full(G_OBJECT(self->popover), "question", self, question_free);

  /* Outside the canvas, whose gestures and keys are not meant for it. */
  GtkWidget *parent = gtk_widget_get_ancestor(self->canvas, GTK_TYPE_BOX);
  graphene_point_t at;
  pxw_canvas_reveal(canvas, prompt->area);
  graphene_rect_get_center(&prompt->area, &at);
  at = pxw_canvas_to_widget(canvas, (graphene_point_t){at.x, prompt->area.origin.y});
  if (gtk_widget_compute_point(self->canvas, parent, &at, &at))
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover), &(GdkRectangle){at.x, at.y, 1, 1});

  gtk_popover_set_has_arrow(GTK_POPOVER(self->popover), FALSE);
  gtk_popover_set_position(GTK_POPOVER(self->popover), GTK_POS_TOP);
  gtk_popover_set_child(GTK_POPOVER(self->popover), new_content(self, prompt));
  gtk_widget_set_parent(self->popover, parent);
  g_signal_connect_swapped(self->popover, "closed", G_CALLBACK(on_closed), self);
  gtk_popover_popup(GTK_POPOVER(self->popover));
  gtk_widget_grab_focus(self->entry);
}
