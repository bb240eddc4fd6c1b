/* The files of format 1 open, save and look as they always did; those of a later one are refused.
 * test_formats.py checks what they compute. */
#include <glib/gstdio.h>

#include "catalog/graph.h"
#include "graph/error.h"
#include "graph/notes.h"
#include "model/draft.h"
#include "model/permits.h"
#include "model/state.h"

static char *read_file(const char *path)
{
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static char *make_scratch_path(void)
{
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_cache_dir(), 0700), ==, 0);
  return g_build_filename(g_get_user_cache_dir(), "saved.weld", NULL);
}

/* Takes `notes`. */
static void outline_notes(GString *outline, GArray *notes)
{
  static const char *const kinds[] = {
      [PXW_NOTE_TEXT] = "note", [PXW_NOTE_FRAME] = "frame", [PXW_NOTE_PORT] = "port"};
  for (guint i = 0; i < notes->len; i++) {
    const PxwNote *note = &g_array_index(notes, PxwNote, i);
    g_string_append_printf(outline, "%s at %g, %g size %g, %g <%s>\n", kinds[note->kind], note->x,
                           note->y, note->width, note->height, note->text);
  }
  g_array_unref(notes);
}

/* What only the editor shows, so that no run can check it. */
static void outline_statements(GString *outline, const PxwDocument *document,
                               const GPtrArray *statements)
{
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->has_position)
      g_string_append_printf(outline, "%s at %g, %g\n", statement->name, statement->x,
                             statement->y);
    if (statement->has_range || statement->help) {
      g_string_append_printf(outline, "param %s", statement->name);
      if (statement->has_range)
        g_string_append_printf(outline, " from %g to %g", statement->low, statement->high);
      if (statement->help)
        g_string_append_printf(outline, " help <%s>", statement->help);
      g_string_append_c(outline, '\n');
    }
    if (statement->body) {
      outline_notes(outline, pxw_notes_list_ports(document, statement));
      outline_statements(outline, document, statement->body);
    }
  }
}

static void test_graph(gconstpointer data)
{
  const char *path = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwDocument) document = pxw_document_load(path, &error);
  g_assert_no_error(error);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  pxw_graph_check(graph, &error);
  g_assert_no_error(error);

  g_autofree char *copy = make_scratch_path();
  g_assert_true(pxw_document_save(document, copy, NULL));
  g_autofree char *before = read_file(path), *after = read_file(copy);
  g_assert_cmpstr(after, ==, before);

  g_autoptr(GString) outline = g_string_new(NULL), beside = g_string_new(path);
  outline_notes(outline, pxw_notes_list(document));
  outline_statements(outline, document, pxw_document_get_statements(document));
  g_string_append(g_string_truncate(beside, beside->len - strlen("weld")), "outline");
  g_autofree char *expected =
      g_file_test(beside->str, G_FILE_TEST_EXISTS) ? read_file(beside->str) : g_strdup("");
  g_assert_cmpstr(outline->str, ==, expected);
}

static void test_draft(void)
{
  g_autofree char *kept = read_file(g_test_get_filename(G_TEST_DIST, "v1/state/kept.draft", NULL));
  g_autofree char *path = pxw_state_get_path("drafts", "kept.draft");
  g_assert_true(pxw_state_write(path, kept, NULL));

  g_autoptr(PxwDraft) draft = pxw_draft_read("kept");
  g_assert_nonnull(draft);
  g_assert_cmpstr(draft->path, ==, "/graphs/café.weld");
  g_assert_cmpstr(draft->title, ==, "Café");
  g_assert_cmpstr(draft->text, ==, "pixweld 1\n\nsrc = input() @ 0, 0\n");
  g_assert_cmpstrv(draft->permits, ((const char *[]){"0123", "4567", NULL}));
  g_assert_cmpint(draft->time, ==, 1700000000000000);
}

/* kept.permits allows all that kept.weld asks for. Its name in the state folder is the SHA-256 of
 * the graph's path. */
static void test_permits(void)
{
  g_autofree char *text = read_file(g_test_get_filename(G_TEST_DIST, "v1/state/kept.weld", NULL));
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "/graphs/kept.weld");
  g_autoptr(PxwWorkspace) workspace = pxw_workspace_new();
  pxw_workspace_replace(workspace, document, NULL);
  g_autoptr(GPtrArray) asked = pxw_workspace_list_untrusted(workspace);
  g_assert_cmpuint(asked->len, ==, 4);

  g_autofree char *kept =
      read_file(g_test_get_filename(G_TEST_DIST, "v1/state/kept.permits", NULL));
  g_autofree char *path = pxw_state_get_path(
      "trust", "7868d595ab68ab0332a8ea8ddabf9470a7e5d60e2f4e151509c817f40d327392");
  g_assert_true(pxw_state_write(path, kept, NULL));
  pxw_permits_recall(workspace);
  g_assert_true(pxw_workspace_is_trusted(workspace));
}

static void test_later_format(gconstpointer text)
{
  g_autofree char *path = make_scratch_path();
  g_assert_true(g_file_set_contents(path, text, -1, NULL));

  g_autoptr(GError) error = NULL;
  g_assert_null(pxw_document_load(path, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
  g_assert_nonnull(strstr(error->message, "from a later version of Pixweld"));
  g_clear_error(&error);

  g_autoptr(PxwDocument) parsed = pxw_document_parse(text, NULL);
  g_assert_cmpuint(pxw_document_get_problems(parsed)->len, ==, 1);
  g_assert_cmpuint(pxw_document_get_statements(parsed)->len, ==, 0);

  g_autoptr(PxwDocument) empty = pxw_document_parse(PXW_DOCUMENT_EMPTY, NULL);
  g_assert_false(pxw_document_save(empty, path, &error));
  g_assert_nonnull(strstr(error->message, "from a later version of Pixweld"));
  g_autofree char *after = read_file(path);
  g_assert_cmpstr(after, ==, text);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "v1", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(files);
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *test = g_strconcat("/formats/v1/", name, NULL);
    if (g_str_has_suffix(name, ".weld"))
      g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_graph, g_free);
  }
  g_test_add_func("/formats/v1/draft", test_draft);
  g_test_add_func("/formats/v1/permits", test_permits);
  g_test_add_data_func("/formats/later/whole", "pixweld 2\nsrc = input()\n", test_later_format);
  g_test_add_data_func("/formats/later/unreadable", "# new\r\n\r\npixweld 1.1.0\nuse <a> {{\n",
                       test_later_format);
  return g_test_run();
}
