#include "model/find.h"

#include <glib/gi18n.h>

#include "graph/excerpt.h"
#include "graph/notes.h"
#include "model/outline.h"

/* `needle` is case-folded. */
static gboolean holds(const char *text, const char *needle)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *haystack = g_utf8_casefold(valid, -1);
  return strstr(haystack, needle) != NULL;
}

static void clear_match(gpointer data)
{
  g_free(((PxwMatch *)data)->title);
  g_free(((PxwMatch *)data)->detail);
}

static void add_match(GArray *matches, const char *title, const char *detail, int note)
{
  PxwMatch match = {g_strdup(title), g_strdup(detail), note};
  g_array_append_val(matches, match);
}

GArray *pxw_find_matches(const PxwGraph *graph, const char *query)
{
  const PxwDocument *document = pxw_graph_get_document(graph);
  g_autoptr(GPtrArray) nodes = pxw_outline_list(graph);
  g_autoptr(GArray) notes = pxw_notes_list(document);
  g_autofree char *needle = g_strstrip(g_utf8_casefold(query, -1));
  GArray *matches = g_array_new(FALSE, FALSE, sizeof(PxwMatch));

  g_array_set_clear_func(matches, clear_match);
  for (int by_name = TRUE; by_name >= FALSE; by_name--) {
    for (guint i = 0; i < nodes->len; i++) {
      const PxwStatement *node = nodes->pdata[i];
      g_autofree char *text = pxw_excerpt_span(document, node->span);
      if (holds(node->name, needle) == by_name && holds(text, needle))
        add_match(matches, node->name, node->type ? node->type : "", -1);
    }
  }
  for (guint i = 0; i < notes->len; i++) {
    const PxwNote *note = &g_array_index(notes, PxwNote, i);
    if (holds(note->text, needle))
      add_match(matches, note->text, note->kind == PXW_NOTE_FRAME ? _("Frame") : _("Note"), (int)i);
  }
  return matches;
}
