#include "model/clipboard.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/edit.h"
#include "graph/excerpt.h"
#include "graph/names.h"
#include "graph/notes.h"
#include "model/commands.h"
#include "model/paths.h"

static gboolean is_definition(const PxwStatement *statement)
{
  return statement->kind == PXW_STATEMENT_PARAM || statement->kind == PXW_STATEMENT_LET ||
         statement->kind == PXW_STATEMENT_GROUP;
}

/* The document without the nodes that are not selected, and the lets that rest on those. */
static PxwDocument *isolate_selection(PxwWorkspace *workspace, PxwDocument *placed)
{
  const GPtrArray *ordered = pxw_graph_get_scope(pxw_workspace_get_graph(workspace))->ordered;
  g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < ordered->len; i++) {
    const PxwStatement *statement = ((const PxwNode *)ordered->pdata[i])->statement;
    if (statement->kind == PXW_STATEMENT_NODE
            ? !pxw_workspace_is_selected(workspace, statement->name)
            : pxw_statement_refers_to_any(statement, others))
      g_hash_table_add(others, statement->name);
  }
  g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(others, NULL);
  return pxw_edit_remove_nodes(placed, names, pxw_command_name_argument,
                               pxw_workspace_get_graph(workspace));
}

/* Adds the params, lets and groups of `document` that `statement` names itself. */
static void add_definitions(GQueue *pending, const PxwDocument *document, const GPtrArray *groups,
                            const PxwStatement *statement)
{
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  pxw_statement_collect_references(statement, references);
  for (guint i = 0; i < references->len; i++) {
    const PxwStatement *other =
        pxw_document_find(document, ((const PxwExpr *)references->pdata[i])->text);
    if (other && is_definition(other))
      g_queue_push_tail(pending, (gpointer)other);
  }
  for (guint i = 0; i < groups->len; i++)
    if (pxw_statement_calls(statement, ((const PxwStatement *)groups->pdata[i])->name))
      g_queue_push_tail(pending, groups->pdata[i]);
}

/* A set of PxwStatement: the selected ones, and the definitions that they rest on. */
static GHashTable *list_needed(PxwWorkspace *workspace, const PxwDocument *document)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  GQueue pending = G_QUEUE_INIT;
  GHashTable *needed = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < statements->len; i++) {
    PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_GROUP)
      g_ptr_array_add(groups, statement);
    else if (!is_definition(statement) && statement->name &&
             pxw_workspace_is_selected(workspace, statement->name))
      g_queue_push_tail(&pending, statement);
  }
  for (PxwStatement *next; (next = g_queue_pop_head(&pending));)
    if (g_hash_table_add(needed, next))
      add_definitions(&pending, document, groups, next);
  return needed;
}

char *pxw_clipboard_copy(PxwWorkspace *workspace, PxwDocument *placed)
{
  g_autoptr(PxwDocument) isolated = isolate_selection(workspace, placed);
  g_autoptr(PxwDocument) document = pxw_paths_rewrite(isolated, NULL);
  const GPtrArray *statements = pxw_document_get_statements(document);
  g_autoptr(GHashTable) needed = list_needed(workspace, document);
  GString *text = g_string_new(PXW_DOCUMENT_EMPTY "\n");

  for (guint i = 0; i < statements->len; i++) {
    if (g_hash_table_contains(needed, statements->pdata[i])) {
      g_autofree char *lines = pxw_excerpt_statement(document, statements->pdata[i], NULL, "");
      g_string_append_printf(text, "%s\n", lines);
    }
  }
  g_autoptr(GArray) notes = pxw_notes_pick(placed, pxw_workspace_get_selected_notes(workspace));
  for (guint i = 0; i < notes->len; i++) {
    g_autofree char *line = pxw_note_format(&g_array_index(notes, PxwNote, i));
    g_string_append_printf(text, "%s\n", line);
  }
  return g_string_free(text, FALSE);
}

/* Only the open graph's own main input stays that. */
static PxwDocument *without_second_main(PxwWorkspace *workspace, PxwDocument *edited,
                                        const GPtrArray *added)
{
  g_autoptr(PxwGraph) graph = pxw_graph_new(edited);
  for (guint i = 0; pxw_graph_get_main_input(pxw_workspace_get_graph(workspace)) && i < added->len;
       i++) {
    const PxwNodeType *type = pxw_outline_get_type(graph, added->pdata[i]);
    if (type && type->kind == PXW_NODE_INPUT) {
      g_autoptr(PxwDocument) before = edited;
      edited = pxw_edit_remove_argument(before, added->pdata[i], "main",
                                        pxw_node_type_find_param(type, "main"),
                                        pxw_command_name_argument, graph);
    }
  }
  return edited;
}

/* Gives each of `statements` a free name in `rewrite`. */
static void choose_names(PxwGraph *graph, const PxwDocument *source, const GPtrArray *statements,
                         const PxwRewrite *rewrite)
{
  g_autoptr(GHashTable) taken = pxw_document_list_used_names(pxw_graph_get_document(graph));
  g_autoptr(GHashTable) used = pxw_document_list_used_names(source);
  g_autoptr(GHashTable) types = pxw_outline_list_type_names(graph);
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init(&iter, taken); g_hash_table_iter_next(&iter, &name, NULL);)
    g_hash_table_add(used, g_strdup(name));
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    const char *old = statement->name;
    if (statement->kind == PXW_STATEMENT_GROUP)
      g_hash_table_insert(rewrite->groups, g_strdup(old), g_strdup(pxw_name_claim(types, old)));
    else
      g_hash_table_insert(
          rewrite->names, g_strdup(old),
          g_strdup(g_hash_table_contains(taken, old) ? pxw_name_claim(used, old) : old));
  }
}

static void select_last_notes(PxwWorkspace *workspace, guint count)
{
  g_autoptr(GArray) notes = pxw_notes_list(pxw_workspace_get_document(workspace));
  for (guint i = notes->len - MIN(count, notes->len); i < notes->len; i++)
    pxw_workspace_toggle_note(workspace, i);
}

static void add_statements(PxwWorkspace *workspace, const PxwDocument *source,
                           const GPtrArray *statements, const GArray *notes, double dx, double dy)
{
  g_autoptr(GHashTable) names = pxw_rewrite_table_new();
  g_autoptr(GHashTable) groups = pxw_rewrite_table_new();
  g_autoptr(GPtrArray) added = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  const PxwRewrite rewrite = {names, groups, dx, dy};
  PxwSplicer *splicer = pxw_splicer_new(pxw_workspace_get_document(workspace));

  choose_names(pxw_workspace_get_graph(workspace), source, statements, &rewrite);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    g_autofree char *lines = pxw_excerpt_statement(source, statement, &rewrite, "");
    pxw_splicer_append_line(splicer, lines);
    if (statement->kind == PXW_STATEMENT_NODE)
      g_ptr_array_add(added, g_hash_table_lookup(names, statement->name));
  }
  for (guint i = 0; i < notes->len; i++) {
    g_autofree char *line = pxw_note_format_moved(&g_array_index(notes, PxwNote, i), dx, dy);
    pxw_splicer_append_line(splicer, line);
  }
  pxw_workspace_apply(workspace, without_second_main(workspace, pxw_splicer_finish(splicer), added),
                      NULL);
  pxw_workspace_select_names(workspace, (const char *const *)added->pdata);
  select_last_notes(workspace, notes->len);
}

static gboolean has_twin(const PxwDocument *document, const PxwDocument *source,
                         const PxwStatement *statement)
{
  const PxwStatement *twin = statement->kind == PXW_STATEMENT_GROUP
                                 ? pxw_document_find_group(document, statement->name)
                                 : pxw_document_find(document, statement->name);
  if (!twin || !is_definition(statement))
    return FALSE;
  g_autofree char *ours = pxw_excerpt_span(document, twin->span);
  g_autofree char *theirs = pxw_excerpt_span(source, statement->span);
  return g_str_equal(ours, theirs);
}

static gboolean calls_any(const PxwStatement *statement, const GPtrArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    if (pxw_statement_calls(statement, groups->pdata[i]))
      return TRUE;
  return FALSE;
}

/* In file order. The same words mean something else once they rest on a new statement. */
static GPtrArray *list_new(const PxwDocument *document, const PxwDocument *source)
{
  const GPtrArray *statements = pxw_document_get_statements(source);
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) groups = g_ptr_array_new();

  for (guint known = G_MAXUINT; known != g_hash_table_size(found);) {
    known = g_hash_table_size(found);
    for (guint i = 0; i < statements->len; i++) {
      PxwStatement *statement = statements->pdata[i];
      if (g_hash_table_contains(found, statement) ||
          (has_twin(document, source, statement) &&
           !pxw_statement_refers_to_any(statement, names) && !calls_any(statement, groups)))
        continue;
      g_hash_table_add(found, statement);
      if (statement->kind == PXW_STATEMENT_GROUP)
        g_ptr_array_add(groups, statement->name);
      else
        g_hash_table_add(names, statement->name);
    }
  }

  GPtrArray *fresh = g_ptr_array_new();
  for (guint i = 0; i < statements->len; i++)
    if (g_hash_table_contains(found, statements->pdata[i]))
      g_ptr_array_add(fresh, statements->pdata[i]);
  return fresh;
}

/* A few lines from the middle of a file have no header. */
static PxwDocument *parse_pasted(const char *text, const char *path)
{
  g_autoptr(PxwDocument) whole = pxw_document_parse(text, path);
  if (pxw_document_get_refusal(whole))
    return g_steal_pointer(&whole);
  g_autofree char *headed = g_strconcat(PXW_DOCUMENT_EMPTY, text, NULL);
  g_autoptr(PxwDocument) part = pxw_document_parse(headed, path);
  return pxw_document_ref(
      pxw_document_get_problems(part)->len < pxw_document_get_problems(whole)->len ? part : whole);
}

static char *refuse_pasted(const PxwDocument *source, const GArray *notes)
{
  const GPtrArray *statements = pxw_document_get_statements(source);
  const GPtrArray *problems = pxw_document_get_problems(source);
  const PxwProblem *refusal = pxw_document_get_refusal(source);
  gboolean understood = notes->len > 0;

  if (refusal)
    return g_strdup(refusal->message);
  for (guint i = 0; i < statements->len; i++)
    understood |= ((const PxwStatement *)statements->pdata[i])->kind != PXW_STATEMENT_INVALID;
  if (!understood)
    return g_strdup(_("The clipboard holds no nodes. Copy some, or lines of a .weld file."));
  if (problems->len > 0)
    return g_strdup_printf(_("The copied text has an error. %s"),
                           ((const PxwProblem *)problems->pdata[0])->message);
  return NULL;
}

static PxwPlacement find_corner(const GPtrArray *statements, const GArray *notes)
{
  PxwPlacement corner = pxw_statements_find_corner(statements);
  gboolean found = FALSE;

  for (guint i = 0; i < statements->len; i++)
    found |= ((const PxwStatement *)statements->pdata[i])->has_position;
  for (guint i = 0; i < notes->len; i++, found = TRUE) {
    const PxwNote *note = &g_array_index(notes, PxwNote, i);
    corner.x = found ? fmin(corner.x, note->x) : note->x;
    corner.y = found ? fmin(corner.y, note->y) : note->y;
  }
  return corner;
}

gboolean pxw_clipboard_paste(PxwWorkspace *workspace, const char *text, double x, double y)
{
  const PxwDocument *document = pxw_workspace_get_document(workspace);
  g_autoptr(PxwDocument) parsed = parse_pasted(text, pxw_document_get_path(document));
  g_autoptr(GArray) notes = pxw_notes_list(parsed);
  g_autofree char *refusal = refuse_pasted(parsed, notes);
  if (refusal) {
    pxw_workspace_tell(workspace, refusal);
    return FALSE;
  }

  g_autoptr(PxwDocument) source = pxw_paths_rewrite(parsed, pxw_document_get_path(document));
  g_autoptr(GPtrArray) statements = list_new(document, source);
  PxwPlacement corner = find_corner(statements, notes);
  add_statements(workspace, source, statements, notes, round(x - corner.x), round(y - corner.y));
  return TRUE;
}

void pxw_clipboard_duplicate(PxwWorkspace *workspace, PxwDocument *placed, double dx, double dy)
{
  const GPtrArray *all = pxw_document_get_statements(placed);
  g_autoptr(GPtrArray) statements = g_ptr_array_new();

  for (guint i = 0; i < all->len; i++) {
    PxwStatement *statement = all->pdata[i];
    if (statement->kind == PXW_STATEMENT_NODE &&
        pxw_workspace_is_selected(workspace, statement->name))
      g_ptr_array_add(statements, statement);
  }
  g_autoptr(GArray) notes = pxw_notes_pick(placed, pxw_workspace_get_selected_notes(workspace));
  add_statements(workspace, placed, statements, notes, dx, dy);
}
