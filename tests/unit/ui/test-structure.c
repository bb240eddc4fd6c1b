/* The commands that rearrange a graph: the clipboard, renaming, groups and notes. */
#include "catalog/catalog.h"
#include "graph/edit.h"
#include "graph/notes.h"
#include "model/clipboard.h"
#include "model/commands.h"
#include "model/find.h"
#include "model/groups.h"
#include "model/wiring-commands.h"
#include "workspace-tools.h"

#define HEADER "pixweld 1\n"

static void assert_one_step(PxwWorkspace *workspace, const char *before, const char *after)
{
  g_assert_cmpstr(text_of(workspace), ==, after);
  assert_sound(pxw_workspace_get_file_graph(workspace));
  pxw_workspace_undo(workspace);
  g_assert_cmpstr(text_of(workspace), ==, before);
  pxw_workspace_redo(workspace);
}

#define LOOK                                                                                       \
  HEADER "param k = 2\n"                                                                           \
         "param unused = 1\n"                                                                      \
         "let twice = k * 2\n"                                                                     \
         "let wide = src.width / 900\n"                                                            \
         "group lift(image) {\n  up = gain(image, amount=k)\n  return up\n}\n"                     \
         "src = input(\"in.png\", main=true) @ 0, 0\n"                                             \
         "# brighter\n"                                                                            \
         "a = gain(src, amount=twice) @ 100, 50 # much\n"                                          \
         "b = lift(a) @ 300, 0\n"                                                                  \
         "c = gain(b, amount=wide) @ 500, 0\n"                                                     \
         "out = output(c)\n"

static char *copy(PxwWorkspace *workspace)
{
  return pxw_clipboard_copy(workspace, pxw_workspace_get_document(workspace));
}

static void test_copy(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(LOOK, NULL);
  SELECT(workspace, "c", "a", "b");
  g_autofree char *text = copy(workspace);
  g_assert_cmpstr(text, ==,
                  HEADER "\nparam k = 2\n"
                         "let twice = k * 2\n"
                         "group lift(image) {\n  up = gain(image, amount=k)\n  return up\n}\n"
                         "# brighter\n"
                         "a = gain(amount=twice) @ 100, 50 # much\n"
                         "b = lift(a) @ 300, 0\n"
                         "c = gain(b) @ 500, 0\n");
}

static void test_paste(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(LOOK, "/one/g.weld");
  SELECT(workspace, "src", "a", "b");
  g_autofree char *text = copy(workspace);
  g_assert_true(pxw_clipboard_paste(workspace, text, 10, 200));
  assert_one_step(workspace, LOOK,
                  LOOK "src_2 = input(\"in.png\") @ 10, 200\n"
                       "# brighter\n"
                       "a_2 = gain(src_2, amount=twice) @ 110, 250 # much\n"
                       "b_2 = lift(a_2) @ 310, 200\n");

  /* Here `k` differs, so all that rests on it differs too. */
  g_autoptr(PxwWorkspace) other =
      open_text(HEADER "param k = 3\r\nlet twice = k * 2", "/two/g.weld");
  g_assert_true(pxw_clipboard_paste(other, text, 0, 0));
  g_assert_cmpstr(text_of(other), ==,
                  HEADER "param k = 3\r\nlet twice = k * 2\n"
                         "param k_2 = 2\n"
                         "let twice_2 = k_2 * 2\n"
                         "group lift(image) {\n  up = gain(image, amount=k_2)\n  return up\n}\n"
                         "src = input(\"/one/in.png\", main=true) @ 0, 0\n"
                         "# brighter\n"
                         "a = gain(src, amount=twice_2) @ 100, 50 # much\n"
                         "b = lift(a) @ 300, 0\n");
  g_assert_cmpstrv(pxw_workspace_get_selection(other), ((const char *[]){"src", "a", "b", NULL}));
}

static void test_paste_other_text(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(LOOK, NULL);
  static const char *const refusals[][2] = {
      {"", "no nodes"},
      {"Dear Sam, hello", "no nodes"},
      {HEADER, "no nodes"},
      {"x = gain(src)\ny = (", "has an error"},
      {"x = gain(src)\nreturn x", "has an error"},
      {"pixweld 2\nx = f()", "later version"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_assert_false(pxw_clipboard_paste(workspace, refusals[i][0], 0, 0));
    g_assert_nonnull(strstr(message_of(workspace), refusals[i][1]));
  }
  g_assert_false(pxw_workspace_can_undo(workspace));

  g_assert_true(pxw_clipboard_paste(workspace, "a = invert(src)", 0, 0));
  assert_one_step(workspace, LOOK, LOOK "a_2 = invert(src)\n");
}

static void test_ten_thousand_nodes(void)
{
  const guint count = 10000;
  g_autoptr(GString) text = g_string_new(HEADER "n0 = input() @ 0, 0\n");
  for (guint i = 1; i < count; i++)
    g_string_append_printf(text, "n%u = invert(n%u) @ %u, 0\n", i, i - 1, 200 * i);
  g_autoptr(PxwWorkspace) workspace = open_text(HEADER, NULL);

  g_assert_true(pxw_clipboard_paste(workspace, text->str, 0, 0));
  g_assert_cmpstr(pxw_document_get_text(pxw_workspace_get_document(workspace)), ==, text->str);
  g_assert_cmpuint(pxw_graph_get_problems(pxw_workspace_get_graph(workspace))->len, ==, 0);

  g_autofree char *copied = copy(workspace);
  g_assert_cmpstr(copied + strlen(HEADER "\n"), ==, text->str + strlen(HEADER));

  pxw_command_toggle_bypass(workspace);
  g_assert_true(
      pxw_graph_find_node(pxw_workspace_get_graph(workspace), "n5000")->statement->bypass);
  pxw_command_delete_and_rejoin(workspace);
  g_assert_cmpstr(text_of(workspace), ==, HEADER);
}

static void test_paste_gains_no_trust(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(HEADER "a = input(\"camera\")\n", NULL);
  g_autoptr(GPtrArray) items = pxw_workspace_list_untrusted(workspace);
  pxw_workspace_allow(workspace, items);
  g_assert_true(pxw_workspace_is_trusted(workspace));
  g_assert_true(pxw_clipboard_paste(workspace, "b = input(\"gst:videotestsrc\")", 0, 0));
  g_assert_false(pxw_workspace_is_trusted(workspace));
}

static void test_duplicate(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(LOOK, NULL);
  SELECT(workspace, "b", "c");
  pxw_clipboard_duplicate(workspace, pxw_workspace_get_document(workspace), 0, 90);
  assert_one_step(workspace, LOOK,
                  LOOK "b_2 = lift(a) @ 300, 90\nc_2 = gain(b_2, amount=wide) @ 500, 90\n");
}

static void test_rejoin(void)
{
  const char *before = HEADER "s = input()\na = invert(s)\nb = invert(a)\n"
                              "c = gain(b, amount=a.width / 99)\nout = output(c)\n";
  g_autoptr(PxwWorkspace) workspace = open_text(before, NULL);
  SELECT(workspace, "a", "b");
  pxw_command_delete_and_rejoin(workspace);
  assert_one_step(workspace, before,
                  HEADER "s = input()\nc = gain(s, amount=s.width / 99)\nout = output(c)\n");
}

static void test_rename(void)
{
  const char *before = HEADER "group g(i) { return i }\ns = input()\ng = g(s)\n"
                              "r = repeat(g, node=\"g\", times=g.width / 99)\n";
  g_autoptr(PxwWorkspace) workspace = open_text(before, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(pxw_command_rename(workspace, "g", "s", &error));
  g_assert_nonnull(strstr(error->message, "in use"));
  g_assert_true(pxw_command_rename(workspace, "g", "same", NULL));
  assert_one_step(workspace, before,
                  HEADER "group same(i) { return i }\ns = input()\nsame = same(s)\n"
                         "r = repeat(same, node=\"same\", times=same.width / 99)\n");
}

static gboolean gather(PxwWorkspace *workspace)
{
  return pxw_groups_gather(workspace, pxw_workspace_get_document(workspace));
}

#define HEAD HEADER "param k = 2\nlet pulse = sin(time)\nsrc = input()\nst = statistics(src)\n"

static void test_group_and_ungroup(void)
{
  const char *before = HEAD "a = gain(src, amount=k + pulse) # first\n"
                            "let w = a.width / 99\n"
                            "b = gain(a, amount=w + st.mean)\n"
                            "c = blend(b, a, opacity=a.height / b.width)\n";
  const char *grouped = HEAD "group my_group(src, pulse=1, st_mean=1) {\n"
                             "  a = gain(src, amount=k + pulse) # first\n"
                             "  let w = a.width / 99\n"
                             "  b = gain(a, amount=w + st_mean)\n"
                             "  return b, a=a, a_height=a.height\n"
                             "}\n"
                             "my_group = my_group(src, pulse=pulse, st_mean=st.mean) @ 0, 0\n"
                             "c = blend(my_group, my_group.a, "
                             "opacity=my_group.a_height / my_group.width)\n";
  g_autoptr(PxwWorkspace) workspace = open_text(before, NULL);
  SELECT(workspace, "src", "a", "b");
  gather(workspace);
  g_assert_cmpstr(message_of(workspace), ==, "");
  assert_one_step(workspace, before, grouped);
  g_assert_true(pxw_groups_dissolve(workspace, "my_group", 0, 0));
  assert_one_step(workspace, grouped, before);
}

static void test_group_refusals(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(LOOK, NULL);
  SELECT(workspace, "a", "c");
  g_assert_false(gather(workspace));
  g_assert_nonnull(strstr(message_of(workspace), "cannot form a group"));
  SELECT(workspace, "src", "out");
  g_assert_false(gather(workspace));
  g_assert_false(pxw_groups_enter(workspace, "a"));
  g_assert_false(pxw_groups_dissolve(workspace, "a", 0, 0));
  g_assert_false(pxw_workspace_can_undo(workspace));
}

static void test_ungroup_keeps_limits(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text(HEADER "s = input()\nr = rotate(s, turns=s.width / 7)\n", NULL);
  g_assert_true(pxw_groups_dissolve(workspace, "r", 0, 0));
  g_assert_nonnull(strstr(text_of(workspace), "let turns = round(clamp(s.width / 7, -4, 4))\n"));
}

#define GLOW(signature, body)                                                                      \
  HEADER "param k = 2\ngroup glow" signature " {\n" body "}\nsrc = input()\ng = glow(src)\n"

static void test_copied_result_gets_a_name(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(GLOW("(image, s=8)", "  return image\n"), NULL);
  g_assert_true(pxw_groups_enter(workspace, "g"));
  for (int i = 0; i < 2; i++) {
    SELECT(workspace, "result");
    pxw_clipboard_duplicate(workspace, pxw_workspace_get_document(workspace), 0, 0);
  }
  g_assert_cmpstr(pxw_workspace_get_current(workspace), ==, "result_3");
  g_assert_cmpstr(text_of(workspace), ==,
                  GLOW("(image, s=8)", "  return image, result_2=image, result_3=image\n"));
  assert_sound(pxw_workspace_get_file_graph(workspace));
}

static void test_further_outputs_leave_results_their_names(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text(GLOW("(a)", "  return a, mask=a, mask_2=a\n"), NULL);
  g_assert_true(pxw_groups_enter(workspace, "g"));
  g_autofree char *text = g_strconcat(pxw_document_get_text(pxw_workspace_get_document(workspace)),
                                      "mask = output(a)\nimage = output(a)\n", NULL);
  pxw_workspace_apply(workspace, pxw_document_parse(text, NULL), NULL);
  g_assert_cmpstr(text_of(workspace), ==,
                  GLOW("(a)", "  return a, mask=a, mask_2=a, mask_3=a, image_2=a\n"));
  assert_sound(pxw_workspace_get_file_graph(workspace));
}

static void test_edit_inside_keeps_line_breaks(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text("pixweld 1\r\ngroup g(a) {\r\n  return a\r\n}\r\nn = g()\r\n", NULL);
  g_assert_true(pxw_groups_enter(workspace, "n"));
  pxw_command_add_node(workspace, "gain", 1, 2);
  pxw_workspace_apply(workspace, pxw_edit_move(pxw_workspace_get_document(workspace), "a", 3, 4),
                      NULL);
  g_assert_cmpstr(text_of(workspace), ==,
                  "pixweld 1\r\ngroup g(a) {\r\n  gain = gain() @ 1, 2\r\n"
                  "  #@ port 3, 4, \"a\"\r\n  return a\r\n}\r\nn = g()\r\n");
}

static void test_edit_inside(void)
{
  const char *before =
      GLOW("( image, s=8 )", "  # soft\n  up = gain(image, amount=s)\n  return up\n");
  g_autoptr(PxwWorkspace) workspace = open_text(before, NULL);
  g_assert_true(pxw_groups_enter(workspace, "g"));
  assert_sound(pxw_workspace_get_graph(workspace));
  g_assert_null(pxw_outline_find(pxw_workspace_get_graph(workspace), "src"));
  g_assert_false(pxw_command_rename(workspace, "image", "picture", NULL));

  g_assert_true(pxw_command_rename(workspace, "up", "lit", NULL));
  assert_one_step(
      workspace, before,
      GLOW("( image, s=8 )", "  # soft\n  lit = gain(image, amount=s)\n  return lit\n"));

  g_assert_true(pxw_clipboard_paste(workspace, "n = invert(lit)\nmask = output(n)", 0, 0));
  pxw_command_set_value(workspace, NULL, "s", "3", FALSE);
  for (int x = 1; x <= 2; x++)
    pxw_workspace_apply(workspace,
                        pxw_edit_move(pxw_workspace_get_document(workspace), "image", x, 7), NULL);
  g_assert_cmpstr(text_of(workspace), ==,
                  GLOW("(image, s=3)",
                       "  # soft\n  lit = gain(image, amount=s)\n  n = invert(lit)\n"
                       "  #@ port 2, 7, \"image\"\n  return lit, mask=n\n"));

  SELECT(workspace, "lit");
  g_assert_true(gather(workspace));
  assert_sound(pxw_workspace_get_file_graph(workspace));
  g_assert_true(pxw_groups_enter(workspace, "my_group"));
  pxw_workspace_undo(workspace);
  g_assert_cmpstrv(pxw_workspace_get_trail(workspace), ((const char *[]){"glow", NULL}));
}

static void test_comments_are_indented_inside(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text(GLOW("(image, s=8)", "# as it was\n  return image\n"), NULL);
  g_assert_true(pxw_groups_enter(workspace, "g"));
  g_assert_true(pxw_clipboard_paste(
      workspace, "# one\n# two\nn = invert(image)\n#@ note 0, 0, 9, 9, \"Why\"\n", 0, 0));
  g_assert_cmpstr(text_of(workspace), ==,
                  GLOW("(image, s=8)", "# as it was\n  # one\n  # two\n  n = invert(image)\n"
                                       "  #@ note 0, 0, 9, 9, \"Why\"\n  return image\n"));
}

static void test_no_source_is_lost_inside(void)
{
  const char *before = GLOW("(image, s=8)", "  return image\n");
  g_autoptr(PxwWorkspace) workspace = open_text(before, NULL);
  g_assert_true(pxw_groups_enter(workspace, "g"));
  pxw_command_add_inputs(workspace, (const char *[]){"/a.png", NULL}, 0, 0);
  g_assert_nonnull(strstr(message_of(workspace), "Leave the group"));
  keep_message(workspace, "");
  pxw_command_set_source(workspace, "image", "/a.png");
  g_assert_nonnull(strstr(message_of(workspace), "Leave the group"));
  g_assert_cmpstr(text_of(workspace), ==, before);

  pxw_command_set_source(workspace, NULL, "/a.png");
  g_assert_nonnull(strstr(text_of(workspace), "src = input(source=\"/a.png\")"));
}

static void assert_played(PxwWorkspace *workspace, const char *const *lines)
{
  PxwGraph *played = pxw_workspace_get_played_graph(workspace);
  const char *text = pxw_document_get_text(pxw_graph_get_document(played));
  g_test_message("%s", text);
  assert_sound(played);
  for (; *lines; lines++) {
    g_autofree char *line = g_strdup_printf("\n%s\n", *lines);
    g_assert_nonnull(strstr(text, line));
  }
}

#define ASSERT_PLAYED(workspace, ...) assert_played(workspace, (const char *[]){__VA_ARGS__, NULL})

static void test_the_entered_call_is_played(void)
{
  const char *text =
      HEADER "param up = 3\n"
             "group lift(image, by=2) {\n  up = gain(image, amount=by)\n  return up\n}\n"
             "group both(src) {\n  image = invert(src)\n  b = lift(image, by=5)\n"
             "  return b\n}\n"
             "src = input()\na = lift(src)\nimage = lift(a, by=up)\n"
             "b = both(image)\nr = repeat(b, \"lift\", 3, by=7)\nout = output(r)\n";
  g_autoptr(PxwWorkspace) workspace = open_text(text, NULL);

  pxw_groups_enter(workspace, "image");
  ASSERT_PLAYED(workspace, "param outer_up = 3", "a = lift(src)", "up = gain(a, amount=outer_up)",
                "image = invert(a) bypass", "result = invert(up) bypass", "b = both(up)");
  pxw_workspace_leave(workspace, 0);
  g_assert_true(pxw_workspace_get_played_graph(workspace) == pxw_workspace_get_graph(workspace));

  pxw_groups_enter(workspace, "b");
  pxw_groups_enter(workspace, "b");
  ASSERT_PLAYED(workspace, "image = invert(outer_image)", "up = gain(image, amount=5)",
                "r = repeat(up, \"lift\", 3, by=7)");
  pxw_workspace_leave(workspace, 0);

  pxw_groups_enter(workspace, "r");
  ASSERT_PLAYED(workspace, "up = gain(b, amount=7)", "out = output(r)");
  g_assert_cmpstr(text_of(workspace), ==, text);
}

static void test_broken_calls_can_be_entered(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text(HEADER "group g(i, j, k=) {\n}\ngroup h(i, k=1) {\n  x = nothing(i)\n  y = = 3\n}\n"
                       "x = input()\na = h()\nb = h(x, k=lost)\ny = = 4\n",
                NULL);
  for (const char *const *call = (const char *[]){"a", "b", "gone", NULL}; *call; call++) {
    pxw_workspace_enter(workspace, "h", *call);
    g_assert_nonnull(pxw_graph_find_node(pxw_workspace_get_played_graph(workspace), "outer_x"));
    pxw_workspace_leave(workspace, 0);
  }
}

static char *write_call(const PxwNodeType *type)
{
  GString *text = g_string_new(NULL);
  g_string_printf(text, HEADER "s = input()\nn = %s(", type->name);
  for (guint i = 0; i < type->inputs->len; i++)
    g_string_append(text, "s, ");
  return g_string_free(g_string_append(text, ")\nout = output(n)\n"), FALSE);
}

static void test_every_built_in_group_opens(void)
{
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    if (type->kind != PXW_NODE_GROUP)
      continue;
    g_autofree char *text = write_call(type);
    g_autoptr(PxwWorkspace) workspace = open_text(text, NULL);
    g_test_message("%s", type->name);
    pxw_groups_dissolve(workspace, "n", 0, 0);
    g_assert_cmpstr(message_of(workspace), ==, "");
    pxw_workspace_undo(workspace);

    g_assert_true(pxw_groups_enter(workspace, "n"));
    assert_sound(pxw_workspace_get_graph(workspace));
    assert_sound(pxw_workspace_get_played_graph(workspace));
    g_autofree char *copied = g_strdup(text_of(workspace));
    pxw_workspace_apply(workspace, pxw_document_ref(pxw_workspace_get_document(workspace)), NULL);
    assert_one_step(workspace, text, copied);
  }
}

static void test_notes(void)
{
  const char *text = HEADER "param p = \"\"\"\n#@ note 0, 0, 1, 1, \"in a string\"\n\"\"\"\n"
                            "group g(i) {\n  #@ note 0, 0, 1, 1, \"in a group\"\n  return i\n}\n"
                            "#@ note to self\n";
  g_autoptr(PxwDocument) document = pxw_document_parse(text, NULL);
  char words[] = "a \"b\"\nc";
  const PxwNote note = {PXW_NOTE_FRAME, -1.5, 2, 30, 40, words};
  g_autoptr(PxwDocument) added = pxw_notes_add(document, &note);
  g_assert_cmpstr(pxw_document_get_text(added) + strlen(text), ==,
                  "#@ frame -1.5, 2, 30, 40, \"a \\\"b\\\"\\nc\"\n");
  g_assert_cmpuint(pxw_document_get_problems(added)->len, ==, 0);

  g_autoptr(GArray) notes = pxw_notes_list(added);
  g_assert_cmpuint(notes->len, ==, 1);
  g_assert_cmpstr(g_array_index(notes, PxwNote, 0).text, ==, note.text);
  g_assert_cmpfloat(g_array_index(notes, PxwNote, 0).height, ==, 40);
  g_autoptr(PxwDocument) removed = pxw_notes_replace(added, 0, NULL);
  g_assert_cmpstr(pxw_document_get_text(removed), ==, text);
}

#define NOTED                                                                                      \
  HEADER "s = input() @ 20, 40\n#@ frame 10, 10, 200, 150, \"Source\"\n"                           \
         "#@ note 300, 0, 90, 50, \"Later\"\n"

static void test_selected_notes_go_along(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(NOTED, NULL);
  SELECT(workspace, "s");
  pxw_workspace_toggle_note(workspace, 0);
  g_autofree char *both = copy(workspace);
  g_assert_true(pxw_clipboard_paste(workspace, both, 500, 600));
  g_assert_true(pxw_workspace_is_note_selected(workspace, 2));
  g_assert_cmpstr(text_of(workspace), ==,
                  NOTED "s_2 = input() @ 510, 630\n#@ frame 500, 600, 200, 150, \"Source\"\n");
  pxw_command_delete_selection(workspace);
  g_assert_cmpstr(text_of(workspace), ==, NOTED);
  g_assert_false(pxw_workspace_has_selection(workspace));

  pxw_workspace_select_note(workspace, 1);
  g_autofree char *alone = copy(workspace);
  pxw_clipboard_duplicate(workspace, pxw_workspace_get_document(workspace), 0, 70);
  assert_one_step(workspace, NOTED, NOTED "#@ note 300, 70, 90, 50, \"Later\"\n");
  pxw_workspace_undo(workspace);
  g_assert_true(pxw_clipboard_paste(workspace, alone, 1, 2));
  assert_one_step(workspace, NOTED, NOTED "#@ note 1, 2, 90, 50, \"Later\"\n");

  pxw_workspace_select_all(workspace);
  pxw_command_delete_selection(workspace);
  g_assert_cmpstr(text_of(workspace), ==, HEADER);
}

static void test_find(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(
      HEADER "s = input()\na = box_blur(s)\nblurred = invert(a)\n#@ note 0, 0, 9, 9, \"Blur it\"\n",
      NULL);
  g_autoptr(GArray) matches = pxw_find_matches(pxw_workspace_get_graph(workspace), "BLUR ");
  const char *titles[] = {"blurred", "a", "Blur it"};
  g_assert_cmpuint(matches->len, ==, G_N_ELEMENTS(titles));
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++)
    g_assert_cmpstr(g_array_index(matches, PxwMatch, i).title, ==, titles[i]);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/structure/copy", test_copy);
  g_test_add_func("/structure/paste", test_paste);
  g_test_add_func("/structure/paste-other-text", test_paste_other_text);
  g_test_add_func("/structure/paste-gains-no-trust", test_paste_gains_no_trust);
  g_test_add_func("/structure/duplicate", test_duplicate);
  g_test_add_func("/structure/rejoin", test_rejoin);
  g_test_add_func("/structure/rename", test_rename);
  g_test_add_func("/structure/find", test_find);
  g_test_add_func("/structure/notes", test_notes);
  g_test_add_func("/structure/selected-notes-go-along", test_selected_notes_go_along);
  g_test_add_func("/structure/group-and-ungroup", test_group_and_ungroup);
  g_test_add_func("/structure/group-refusals", test_group_refusals);
  g_test_add_func("/structure/ungroup-keeps-limits", test_ungroup_keeps_limits);
  g_test_add_func("/structure/edit-inside", test_edit_inside);
  g_test_add_func("/structure/edit-inside-keeps-line-breaks", test_edit_inside_keeps_line_breaks);
  g_test_add_func("/structure/comments-are-indented-inside", test_comments_are_indented_inside);
  g_test_add_func("/structure/no-source-is-lost-inside", test_no_source_is_lost_inside);
  g_test_add_func("/structure/copied-result-gets-a-name", test_copied_result_gets_a_name);
  g_test_add_func("/structure/further-outputs", test_further_outputs_leave_results_their_names);
  g_test_add_func("/structure/entered-call-is-played", test_the_entered_call_is_played);
  g_test_add_func("/structure/broken-calls-can-be-entered", test_broken_calls_can_be_entered);
  g_test_add_func("/structure/every-built-in-group-opens", test_every_built_in_group_opens);
  g_test_add_func("/structure/ten-thousand-nodes", test_ten_thousand_nodes);
  return g_test_run();
}
