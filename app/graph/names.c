#include "graph/names.h"

#include "graph/repeat.h"

#include <string.h>

const char *const pxw_built_in_names[] = {"time", "frame", "pi", NULL};

void pxw_value_collect_references(const PxwExpr *value, GPtrArray *references)
{
  if (value && value->kind == PXW_EXPR_NAME)
    g_ptr_array_add(references, (gpointer)value);
  for (guint i = 0; value && i < value->n_operands; i++)
    pxw_value_collect_references(value->operands[i], references);
}

/* A set, which borrows its strings. */
static GHashTable *list_defined_names(const PxwStatement *group)
{
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < group->arguments->len; i++)
    g_hash_table_add(names, g_array_index(group->arguments, PxwArgument, i).name);
  for (guint i = 0; i < group->body->len; i++) {
    const PxwStatement *statement = group->body->pdata[i];
    if (statement->name)
      g_hash_table_add(names, statement->name);
  }
  return names;
}

gboolean pxw_group_defines(const PxwStatement *group, const char *name)
{
  g_autoptr(GHashTable) names = list_defined_names(group);
  return g_hash_table_contains(names, name);
}

void pxw_statement_collect_references(const PxwStatement *statement, GPtrArray *references)
{
  const PxwExpr *callee = pxw_repeat_find_callee(statement);
  guint first = references->len;

  pxw_value_collect_references(statement->value, references);
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwExpr *value = g_array_index(statement->arguments, PxwArgument, i).value;
    if (value != callee)
      pxw_value_collect_references(value, references);
  }
  if (!statement->body)
    return;

  g_autoptr(GHashTable) own = list_defined_names(statement);
  for (guint i = 0; i < statement->body->len; i++)
    pxw_statement_collect_references(statement->body->pdata[i], references);
  for (guint i = references->len; i > first; i--)
    if (g_hash_table_contains(own, ((PxwExpr *)references->pdata[i - 1])->text))
      g_ptr_array_remove_index_fast(references, i - 1);
}

GPtrArray *pxw_document_list_references(const PxwDocument *document)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  GPtrArray *references = g_ptr_array_new();

  for (guint i = 0; i < statements->len; i++)
    pxw_statement_collect_references(statements->pdata[i], references);
  return references;
}

gboolean pxw_statement_refers_to_any(const PxwStatement *statement, GHashTable *names)
{
  g_autoptr(GPtrArray) references = g_ptr_array_new();

  pxw_statement_collect_references(statement, references);
  for (guint i = 0; i < references->len; i++)
    if (g_hash_table_contains(names, ((PxwExpr *)references->pdata[i])->text))
      return TRUE;
  return FALSE;
}

char *pxw_reference_spell(const PxwExpr *reference)
{
  return g_strjoin(".", reference->text, reference->member, NULL);
}

const PxwStatement *pxw_document_find_group(const PxwDocument *document, const char *name)
{
  const GPtrArray *statements = pxw_document_get_statements(document);

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_GROUP && g_str_equal(statement->name, name))
      return statement;
  }
  return NULL;
}

GHashTable *pxw_document_list_used_names(const PxwDocument *document)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  g_autoptr(GPtrArray) references = pxw_document_list_references(document);
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->name && statement->kind != PXW_STATEMENT_GROUP)
      g_hash_table_add(names, g_strdup(statement->name));
  }
  for (guint i = 0; i < references->len; i++)
    g_hash_table_add(names, g_strdup(((PxwExpr *)references->pdata[i])->text));
  return names;
}

/* Without a number at its end, so that what follows "blur_2" is "blur_3". */
static int measure_stem(const char *name)
{
  const char *mark = strrchr(name, '_');
  gboolean numbered = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789")];

  return (int)(numbered ? (gsize)(mark - name) : strlen(name));
}

const char *pxw_name_claim(GHashTable *used, const char *wish)
{
  char *name = g_strdup(wish);

  for (guint i = 2; g_hash_table_contains(used, name) || g_strv_contains(pxw_built_in_names, name);
       i++) {
    g_free(name);
    name = g_strdup_printf("%.*s_%u", measure_stem(wish), wish, i);
  }
  g_hash_table_add(used, name);
  return name;
}
