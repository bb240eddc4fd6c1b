/* Edits change exactly the text that they should, and undo brings it back. */
#include "graph/edit.h"
#include "graph/history.h"

#define HEAD PXW_DOCUMENT_EMPTY

/* Takes `document`. */
static void assert_text(PxwDocument *document, const char *expected)
{
  g_assert_cmpstr(pxw_document_get_text(document), ==, expected);
  pxw_document_unref(document);
}

static const char *blend_argument(const char *node, guint position, gpointer user_data)
{
  static const char *const names[] = {"base", "top", "mask"};

  return position < G_N_ELEMENTS(names) ? names[position] : NULL;
}

static void test_add(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse("pixweld 1\r\ngain = f(gain_2) # end", NULL);
  g_autofree char *name = NULL;

  assert_text(pxw_edit_add_node(document, "gain", 10, -2.5, &name),
              "pixweld 1\r\ngain = f(gain_2) # end\r\ngain_3 = gain() @ 10, -2.5\r\n");
  g_assert_cmpstr(name, ==, "gain_3");
}

static void test_remove(void)
{
  static const char *const cases[][2] = {
      {"f(a)", "f()"},
      {"f(a, a)", "f()"},
      {"f(a, b, k=1)", "f(top=b, k=1)"},
      {"f(b, a, a)", "f(b)"},
      {"f(b, k=a.width / 2, j=1)", "f(b, j=1)"},
      {"f(\n  a,\n  b,\n)", "f(\n  top=b,\n)"},
      {"f(b, # why\n  a\n)", "f(b # why\n)"},
      {"f(a, b, c, d)", "f(a, b, c, d)"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *before = g_strdup_printf(HEAD "# c\n a = f()\n?!\nn = %s\n", cases[i][0]);
    g_autofree char *after = g_strdup_printf(HEAD "# c\n?!\nn = %s\n", cases[i][1]);
    g_autoptr(PxwDocument) document = pxw_document_parse(before, NULL);

    assert_text(pxw_edit_remove_nodes(document, (const char *[]){"a", NULL}, blend_argument, NULL),
                after);
  }
}

static void test_arguments(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(HEAD "a = f()\nn = f( (a) , k = 1 )", NULL);

  assert_text(pxw_edit_set_argument(document, "n", "base", 0, "b.mask"),
              HEAD "a = f()\nn = f( b.mask , k = 1 )");
  assert_text(pxw_edit_set_argument(document, "n", "k", 3, " 2 # c"),
              HEAD "a = f()\nn = f( (a) , k = 2 )");
  assert_text(pxw_edit_set_argument(document, "n", "top", 1, "a"),
              HEAD "a = f()\nn = f( (a) , k = 1, top=a )");
  assert_text(pxw_edit_set_argument(document, "a", "base", 0, "n"),
              HEAD "a = f(n)\nn = f( (a) , k = 1 )");
  assert_text(pxw_edit_set_argument(document, "n", "k", 3, "2)"), pxw_document_get_text(document));
  assert_text(pxw_edit_remove_argument(document, "n", "k", 3, blend_argument, NULL),
              HEAD "a = f()\nn = f( (a) )");
}

static void test_move_and_bypass(void)
{
  g_autoptr(PxwDocument) document =
      pxw_document_parse(HEAD "a = f() # c\nb = f() bypass  @ 1,2\n", NULL);

  assert_text(pxw_edit_move_all(document, (PxwPlacement[]){{"b", 5, 6}, {"a", 3, 4}}, 2),
              HEAD "a = f() @ 3, 4 # c\nb = f() bypass  @ 5, 6\n");
  assert_text(pxw_edit_move(document, "b", 1, 2), pxw_document_get_text(document));
  assert_text(pxw_edit_set_bypass(document, (const char *[]){"a", "b", NULL}, TRUE),
              HEAD "a = f() bypass # c\nb = f() bypass  @ 1,2\n");
  assert_text(pxw_edit_set_bypass(document, (const char *[]){"b", NULL}, FALSE),
              HEAD "a = f() # c\nb = f()  @ 1,2\n");
}

static void test_rename(void)
{
  static const char *const refused[] = {"n", "time", "1x", "x y", "x.y", "true", ""};
  g_autoptr(PxwDocument) document = pxw_document_parse(
      HEAD "group g(a) { return a }\na = a()\nn = f(a, a=(a.width) * time) # a\n", NULL);

  assert_text(pxw_edit_rename(document, "a", "z", NULL),
              HEAD "group g(a) { return a }\nz = a()\nn = f(z, a=(z.width) * time) # a\n");
  for (guint i = 0; i < G_N_ELEMENTS(refused); i++)
    g_assert_null(pxw_edit_rename(document, "a", refused[i], NULL));
}

static void test_rename_param_in_group(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(
      HEAD "param p = 1\ngroup g(a) { return a, k=p }\ngroup h(p=2) { return k=p }", NULL);

  assert_text(pxw_edit_rename(document, "p", "q", NULL),
              HEAD "param q = 1\ngroup g(a) { return a, k=q }\ngroup h(p=2) { return k=p }");
  g_assert_null(pxw_edit_rename(document, "p", "a", NULL));
}

static void test_repeated_name_is_a_type(void)
{
  g_autoptr(PxwDocument) document =
      pxw_document_parse(HEAD "group g(a) { return a }\ng = f()\nr = repeat(g, node=g)\n", NULL);

  assert_text(pxw_edit_rename(document, "g", "z", NULL),
              HEAD "group g(a) { return a }\nz = f()\nr = repeat(z, node=g)\n");
  assert_text(pxw_edit_rename_group(document, "g", "z"),
              HEAD "group z(a) { return a }\ng = f()\nr = repeat(g, node=\"z\")\n");
  assert_text(pxw_edit_remove_nodes(document, (const char *[]){"g", NULL}, blend_argument, NULL),
              HEAD "group g(a) { return a }\nr = repeat(node=g)\n");
}

static void set_param(PxwHistory *history, const char *value, const char *merge_key)
{
  g_autoptr(PxwDocument) edited = pxw_edit_set_param(pxw_history_get_document(history), "p", value);

  pxw_history_push(history, edited, merge_key);
}

static double get_param(const PxwHistory *history)
{
  return pxw_document_find(pxw_history_get_document(history), "p")->value->number;
}

static void test_undo_and_redo(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(HEAD "param p = 0  range(0, 9) # c", NULL);
  g_autoptr(PxwHistory) history = pxw_history_new(document);

  set_param(history, "1", "drag");
  set_param(history, "2", "drag");
  pxw_history_end_merge(history);
  set_param(history, "3", "drag");
  g_assert_true(pxw_history_undo(history));
  g_assert_cmpfloat(get_param(history), ==, 2);
  g_assert_true(pxw_history_undo(history));
  g_assert_false(pxw_history_undo(history));
  g_assert_false(pxw_history_is_modified(history));
  g_assert_true(pxw_history_redo(history));
  g_assert_cmpfloat(get_param(history), ==, 2);
  set_param(history, "4", NULL);
  g_assert_false(pxw_history_can_redo(history));
}

static void test_saved_mark(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(HEAD "param p = 0", NULL);
  g_autoptr(PxwHistory) history = pxw_history_new(document);

  set_param(history, "1", "drag");
  set_param(history, "0", "drag");
  g_assert_false(pxw_history_can_undo(history));
  set_param(history, "2", "drag");
  g_assert_true(pxw_history_is_modified(history));

  g_autoptr(PxwDocument) saved = pxw_document_with_path(pxw_history_get_document(history), "x");
  pxw_history_mark_saved(history, saved);
  g_assert_false(pxw_history_is_modified(history));
  pxw_history_undo(history);
  g_assert_true(pxw_history_is_modified(history));
  g_assert_cmpstr(pxw_document_get_path(pxw_history_get_document(history)), ==, "x");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/add", test_add);
  g_test_add_func("/edit/remove", test_remove);
  g_test_add_func("/edit/arguments", test_arguments);
  g_test_add_func("/edit/move-and-bypass", test_move_and_bypass);
  g_test_add_func("/edit/rename", test_rename);
  g_test_add_func("/edit/rename-param-in-group", test_rename_param_in_group);
  g_test_add_func("/edit/repeated-name-is-a-type", test_repeated_name_is_a_type);
  g_test_add_func("/history/undo-and-redo", test_undo_and_redo);
  g_test_add_func("/history/saved-mark", test_saved_mark);
  return g_test_run();
}
