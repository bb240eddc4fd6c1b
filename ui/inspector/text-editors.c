/* What a `text` node writes, and its font. */
#include "inspector/field.h"

#include <glib/gi18n.h>

#include "widgets.h"

#define FIELD "pxw-field"
#define CHOOSER_HEIGHT 340

/* The text, with \n for a line break as in the file */

static gboolean lettering_commit(PxwField *field, GtkWidget *entry, const char *text)
{
  g_autoptr(GString) plain = g_string_new(NULL);
  for (const char *at = text; *at; at++) {
    gboolean escape = at[0] == '\\' && (at[1] == 'n' || at[1] == '\\');
    at += escape;
    g_string_append_c(plain, escape && *at == 'n' ? '\n' : *at);
  }
  pxw_field_set_string(field, plain->str);
  return TRUE;
}

static void lettering_build(PxwField *field)
{
  field->wide = pxw_field_entry_new(field, field->param.name, lettering_commit);
}

static void lettering_show(PxwField *field, const PxwExpr *value)
{
  g_autoptr(GString) text = g_string_new(value->text);
  g_string_replace(text, "\\", "\\\\", 0);
  g_string_replace(text, "\n", "\\n", 0);
  pxw_field_entry_show(field->wide, text->str);
}

const PxwValueEditor pxw_lettering_editor = {pxw_value_is_string, lettering_build, lettering_show};

/* The font */

static void choose_font(GtkWidget *chooser)
{
  g_autoptr(PangoFontDescription) font = gtk_font_chooser_get_font_desc(GTK_FONT_CHOOSER(chooser));
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(chooser, GTK_TYPE_POPOVER)));
  if (!font)
    return;
  pango_font_description_unset_fields(font, PANGO_FONT_MASK_SIZE);
  g_autofree char *name = pango_font_description_to_string(font);
  pxw_field_set_string(g_object_get_data(G_OBJECT(chooser), FIELD), name);
}

/* The chooser moves its own selection as it loads and filters, so a choice must be confirmed. */
static void on_font_opening(GtkMenuButton *button, gpointer field)
{
  GtkWidget *chooser = g_object_new(
      GTK_TYPE_FONT_CHOOSER_WIDGET, "level", GTK_FONT_CHOOSER_LEVEL_STYLE, "show-preview-entry",
      FALSE, "font", pxw_field_get_value(field)->text, "height-request", CHOOSER_HEIGHT, NULL);
  g_object_set_data(G_OBJECT(chooser), FIELD, field);
  GtkWidget *select = gtk_button_new_with_label(_("Use This Font"));
  gtk_widget_add_css_class(select, "suggested-action");
  g_signal_connect(chooser, "font-activated", G_CALLBACK(choose_font), NULL);
  pxw_observe(select, "clicked", choose_font, chooser);

  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(column), chooser);
  gtk_box_append(GTK_BOX(column), select);
  gtk_menu_button_set_popover(
      button, g_object_new(GTK_TYPE_POPOVER, "child", column, "has-arrow", FALSE, NULL));
}

static void font_build(PxwField *field)
{
  GtkWidget *entry = pxw_field_entry_new(field, field->param.name, pxw_field_commit_string);
  gtk_widget_set_hexpand(entry, TRUE);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "tooltip-text", _("Choose a Font"), NULL);
  pxw_widget_set_label(button, _("Choose a Font"));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_font_opening, field, NULL);

  field->wide = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(field->wide, "linked");
  gtk_box_append(GTK_BOX(field->wide), entry);
  gtk_box_append(GTK_BOX(field->wide), button);
}

static void font_show(PxwField *field, const PxwExpr *value)
{
  pxw_field_entry_show(gtk_widget_get_first_child(field->wide), value->text);
}

const PxwValueEditor pxw_font_editor = {pxw_value_is_string, font_build, font_show};
