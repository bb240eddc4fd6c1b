#include "catalog/order.h"

#include "catalog/components.h"
#include "graph/names.h"
#include "graph/repeat.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES_SHOWN 12

typedef enum {
  UNSEEN,
  ON_PATH,
  DONE,
} State;

typedef struct Vertex Vertex;

typedef struct {
  Vertex *vertex;
  PxwSpan span; /* where it is mentioned */
} Need;

struct Vertex {
  const PxwStatement *statement;
  guint next_need, end_need;
  guint depth; /* its place on the path */
  State state;
  gboolean cyclic;
};

typedef struct {
  gboolean groups;
  GHashTable *vertices; /* by name */
  GArray *needs;
  GPtrArray *path; /* of Vertex, each needed by the one before */
  GPtrArray *sound, *cyclic;
  PxwReporter *reporter;
  GHashTable *loops; /* statement -> the argument that is no need of it */
} Sorter;

static void add_need(Sorter *sorter, const char *name, PxwSpan span)
{
  Need need = {g_hash_table_lookup(sorter->vertices, name), span};
  if (need.vertex)
    g_array_append_val(sorter->needs, need);
}

static void add_called_groups(Sorter *sorter, const PxwStatement *group)
{
  for (guint i = 0; i < group->body->len; i++) {
    const PxwStatement *inner = group->body->pdata[i];
    const PxwExpr *repeated = pxw_repeat_find_callee(inner);
    if (inner->type)
      add_need(sorter, inner->type, inner->type_span);
    if (repeated)
      add_need(sorter, repeated->text, inner->type_span);
  }
}

static void add_references(Sorter *sorter, const PxwStatement *statement)
{
  const PxwExpr *later = sorter->loops ? g_hash_table_lookup(sorter->loops, statement) : NULL;
  g_autoptr(GPtrArray) references = g_ptr_array_new();

  pxw_statement_collect_references(statement, references);
  for (guint i = 0; i < references->len; i++) {
    const PxwExpr *reference = references->pdata[i];
    if (reference != later)
      add_need(sorter, reference->text, reference->span);
  }
}

static void add_needs(Sorter *sorter, const PxwStatement *statement)
{
  if (sorter->groups)
    add_called_groups(sorter, statement);
  else
    add_references(sorter, statement);
}

static guint *find_components(Sorter *sorter, const Vertex *vertices, guint count)
{
  g_autofree guint *starts = g_new0(guint, count + 1);
  for (guint i = 0; i < count; i++) {
    add_needs(sorter, vertices[i].statement);
    starts[i + 1] = sorter->needs->len;
  }
  g_autofree guint *targets = g_new(guint, sorter->needs->len);
  for (guint i = 0; i < sorter->needs->len; i++)
    targets[i] = (guint)(g_array_index(sorter->needs, Need, i).vertex - vertices);
  g_array_set_size(sorter->needs, 0);
  return pxw_find_components(count, starts, targets);
}

/* Keeps the delays that are of use to the statement that gives them their picture. */
static void keep_loops(Sorter *sorter, const Vertex *vertices, guint count, GHashTable *delays)
{
  g_autofree guint *components = find_components(sorter, vertices, count);
  for (guint i = 0; i < count; i++) {
    const PxwExpr *image = g_hash_table_lookup(delays, vertices[i].statement);
    const Vertex *giver = image ? g_hash_table_lookup(sorter->vertices, image->text) : NULL;
    if (!giver || components[giver - vertices] != components[i])
      g_hash_table_remove(delays, vertices[i].statement);
  }
}

/* Names the cycle from `start` to the end of the path: groups as they call each other, and nodes
 * as pixels flow, which is the other way. */
static char *describe_cycle(const Sorter *sorter, const Vertex *start)
{
  guint length = sorter->path->len - start->depth;
  GString *text = g_string_new(start->statement->name);
  for (guint i = 1; i < MIN(length, MAX_NAMES_SHOWN); i++) {
    const Vertex *vertex = sorter->path->pdata[start->depth + (sorter->groups ? i : length - i)];
    g_string_append_printf(text, " -> %s", vertex->statement->name);
  }
  g_string_append_printf(text, "%s -> %s", length > MAX_NAMES_SHOWN ? " -> ..." : "",
                         start->statement->name);
  return g_string_free(text, FALSE);
}

/* Whether `need` is a wire between two nodes, and not a number such as NODE.width. */
static gboolean can_be_delayed(const Vertex *user, const Need *need)
{
  const PxwStatement *statement = user->statement;
  if (need->vertex->statement->kind != PXW_STATEMENT_NODE ||
      statement->kind != PXW_STATEMENT_NODE || g_str_equal(statement->type, "delay"))
    return FALSE;
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwExpr *value = g_array_index(statement->arguments, PxwArgument, i).value;
    if (value->kind == PXW_EXPR_NAME && !value->member && value->span.start == need->span.start)
      return TRUE;
  }
  return FALSE;
}

static void suggest_delay(Sorter *sorter, const Vertex *user, const Need *need)
{
  const char *name = need->vertex->statement->name;
  g_autofree char *advice =
      g_strdup_printf(_("To feed the frame before back, add 'before = delay(%s, initial=...)' and "
                        "give '%s' that in place of '%s'. A delay inside a group closes no loop "
                        "outside it, so move it out."),
                      name, user->statement->name, name);
  pxw_report_more(sorter->reporter, advice);
}

static void report_cycle(Sorter *sorter, const Vertex *last, const Need *need)
{
  g_autofree char *cycle = describe_cycle(sorter, need->vertex);
  sorter->reporter->statement = last->statement->name;
  pxw_report(sorter->reporter, need->span,
             sorter->groups ? _("A group cannot call itself: %s. Remove one of these calls.")
                            : _("There is a cycle: %s. Remove one of these connections."),
             cycle);
  if (!sorter->groups && can_be_delayed(last, need))
    suggest_delay(sorter, last, need);
}

static void enter(Sorter *sorter, Vertex *vertex)
{
  vertex->state = ON_PATH;
  vertex->depth = sorter->path->len;
  vertex->next_need = sorter->needs->len;
  add_needs(sorter, vertex->statement);
  vertex->end_need = sorter->needs->len;
  g_ptr_array_add(sorter->path, vertex);
}

/* Takes one step of a depth-first search. */
static void advance(Sorter *sorter)
{
  Vertex *last = sorter->path->pdata[sorter->path->len - 1];
  if (last->next_need == last->end_need) {
    last->state = DONE;
    g_ptr_array_add(last->cyclic ? sorter->cyclic : sorter->sound, (gpointer)last->statement);
    g_ptr_array_remove_index(sorter->path, sorter->path->len - 1);
    return;
  }

  const Need *need = &g_array_index(sorter->needs, Need, last->next_need);
  if (need->vertex->state == UNSEEN) {
    enter(sorter, need->vertex);
    return;
  }
  if (need->vertex->state == ON_PATH) {
    if (!need->vertex->cyclic)
      report_cycle(sorter, last, need);
    need->vertex->cyclic = TRUE;
  }
  last->cyclic |= need->vertex->cyclic;
  last->next_need++;
}

static GPtrArray *sort(const GPtrArray *statements, gboolean groups, GHashTable *delays,
                       guint *n_sound, PxwReporter *reporter)
{
  g_autofree Vertex *vertices = g_new0(Vertex, statements->len);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Need));
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  Sorter sorter = {groups, by_name, needs, path, g_ptr_array_new(), g_ptr_array_new(), reporter};

  for (guint i = 0; i < statements->len; i++) {
    vertices[i].statement = statements->pdata[i];
    g_hash_table_insert(by_name, vertices[i].statement->name, &vertices[i]);
  }
  if (delays && g_hash_table_size(delays) > 0)
    keep_loops(&sorter, vertices, statements->len, delays);
  sorter.loops = delays;
  for (guint i = 0; i < statements->len; i++) {
    if (vertices[i].state == UNSEEN)
      enter(&sorter, &vertices[i]);
    while (path->len > 0)
      advance(&sorter);
  }
  *n_sound = sorter.sound->len;
  g_ptr_array_extend_and_steal(sorter.sound, sorter.cyclic);
  return sorter.sound;
}

GPtrArray *pxw_order_values(const GPtrArray *statements, GHashTable *delays, guint *n_sound,
                            PxwReporter *reporter)
{
  return sort(statements, FALSE, delays, n_sound, reporter);
}

GPtrArray *pxw_order_groups(const GPtrArray *groups, guint *n_sound, PxwReporter *reporter)
{
  return sort(groups, TRUE, NULL, n_sound, reporter);
}
