#include "catalog/tags.h"

#include <glib/gi18n-lib.h>

static gboolean read_derived(PxwTagCursor *cursor, GArray *list, gboolean with_equals)
{
  g_autofree char *name = pxw_tag_read_name(cursor);
  if (!name || (with_equals && !pxw_tag_expect(cursor, '=')))
    return FALSE;
  PxwDerived derived = {.value = pxw_tag_read_expr(cursor)};
  if (!derived.value)
    return FALSE;
  derived.name = g_steal_pointer(&name);
  g_array_append_val(list, derived);
  return TRUE;
}

static gboolean read_let(PxwTagCursor *cursor)
{
  return read_derived(cursor, cursor->header->type->lets, TRUE);
}

static gboolean read_table(PxwTagCursor *cursor)
{
  return read_derived(cursor, cursor->header->type->tables, FALSE);
}

static gboolean read_require(PxwTagCursor *cursor)
{
  g_autoptr(PxwExpr) condition = pxw_tag_read_expr(cursor);
  g_autoptr(PxwExpr) message = condition ? pxw_tag_read_expr(cursor) : NULL;
  if (!message)
    return FALSE;
  if (message->kind != PXW_EXPR_STRING)
    return pxw_tag_fail(cursor, message->span);
  PxwDerived requirement = {g_utf8_make_valid(message->text, -1), g_steal_pointer(&condition)};
  g_array_append_val(cursor->header->type->requirements, requirement);
  return TRUE;
}

static gboolean read_into(PxwTagCursor *cursor, PxwExpr **expr)
{
  *expr = pxw_tag_read_expr(cursor);
  return *expr != NULL;
}

static gboolean read_reach(PxwTagCursor *cursor)
{
  PxwNodeType *type = cursor->header->type;
  guint start = cursor->offset;
  if (!read_into(cursor, &type->reach_x))
    return FALSE;
  if (!pxw_tag_accept(cursor, ','))
    cursor->offset = start; /* the one value serves again */
  return read_into(cursor, &type->reach_y);
}

static gboolean read_size(PxwTagCursor *cursor)
{
  PxwNodeType *type = cursor->header->type;
  return read_into(cursor, &type->width) && pxw_tag_expect(cursor, ',') &&
         read_into(cursor, &type->height);
}

static gboolean read_taps(PxwTagCursor *cursor)
{
  return read_into(cursor, &cursor->header->type->taps);
}

static void take_strings(GStrv *strings, GStrvBuilder *builder)
{
  g_strfreev(*strings);
  *strings = g_strv_builder_end(builder);
}

static gboolean read_names(PxwTagCursor *cursor, GStrv *strings)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  do {
    g_autofree char *name = pxw_tag_read_name(cursor);
    if (!name)
      return FALSE;
    g_strv_builder_add(names, name);
  } while (pxw_tag_accept(cursor, ',') || !pxw_tag_at_end(cursor));
  take_strings(strings, names);
  return TRUE;
}

static gboolean read_specialize(PxwTagCursor *cursor)
{
  cursor->header->specialize_span = cursor->last;
  return read_names(cursor, &cursor->header->type->specialize);
}

static gboolean read_numbers(PxwTagCursor *cursor)
{
  PxwNodeType *type = cursor->header->type;
  if (!read_names(cursor, &type->numbers))
    return FALSE;
  if (g_strv_length(type->numbers) > 4)
    pxw_report(cursor->header->reporter, cursor->last,
               _("A pixel has four channels, so '@numbers' takes at most four names."));
  return TRUE;
}

static gboolean read_reduce(PxwTagCursor *cursor)
{
  static const char *const words[] = {[PXW_REDUCE_SUM] = "sum",
                                      [PXW_REDUCE_MEAN] = "mean",
                                      [PXW_REDUCE_MIN] = "min",
                                      [PXW_REDUCE_MAX] = "max",
                                      NULL};
  PxwNodeType *type = cursor->header->type;
  guint count = 0;
  type->reduces = TRUE;
  do {
    int word = pxw_tag_read_word(cursor, words);
    if (word < 0)
      return FALSE;
    type->reductions[count++] = word;
  } while (count < G_N_ELEMENTS(type->reductions) &&
           (pxw_tag_accept(cursor, ',') || !pxw_tag_at_end(cursor)));
  return TRUE;
}

static gboolean read_bins(PxwTagCursor *cursor)
{
  return read_into(cursor, &cursor->header->type->bins);
}

static gboolean read_work(PxwTagCursor *cursor)
{
  PxwNodeType *type = cursor->header->type;
  return read_into(cursor, &type->work_x) && pxw_tag_expect(cursor, ',') &&
         read_into(cursor, &type->work_y);
}

static gboolean read_phases(PxwTagCursor *cursor)
{
  return read_into(cursor, &cursor->header->type->phases);
}

static gboolean read_host(PxwTagCursor *cursor)
{
  PxwNodeType *type = cursor->header->type;
  g_autofree char *library = pxw_tag_read_name(cursor);
  type->routine = library ? pxw_tag_read_name(cursor) : NULL;
  if (type->routine)
    type->library = g_steal_pointer(&library);
  return type->routine != NULL;
}

static gboolean read_affine(PxwTagCursor *cursor)
{
  cursor->header->type->affine = TRUE;
  return TRUE;
}

static gboolean read_traits(PxwTagCursor *cursor, PxwTraits *traits)
{
  static const char *const words[] = {"opaque", "gray", NULL};
  do {
    int word = pxw_tag_read_word(cursor, words);
    if (word < 0)
      return FALSE;
    *traits |= word == 0 ? PXW_TRAIT_OPAQUE : PXW_TRAIT_GRAY;
  } while (pxw_tag_accept(cursor, ',') || !pxw_tag_at_end(cursor));
  return TRUE;
}

static gboolean read_keeps(PxwTagCursor *cursor)
{
  return read_traits(cursor, &cursor->header->type->keeps);
}

static gboolean read_keeps_first(PxwTagCursor *cursor)
{
  return read_traits(cursor, &cursor->header->type->keeps_first);
}

static gboolean read_makes(PxwTagCursor *cursor)
{
  return read_traits(cursor, &cursor->header->type->makes);
}

static gboolean read_skips(PxwTagCursor *cursor)
{
  return read_traits(cursor, &cursor->header->type->skips);
}

static gboolean read_opaque_if(PxwTagCursor *cursor)
{
  return read_into(cursor, &cursor->header->type->opaque_if);
}

static char *read_rest(PxwTagCursor *cursor)
{
  const char *rest = cursor->text + cursor->offset;
  cursor->offset += (guint)strlen(rest);
  return g_strstrip(g_utf8_make_valid(rest, -1));
}

static gboolean read_example(PxwTagCursor *cursor)
{
  cursor->header->type->example = read_rest(cursor);
  return TRUE;
}

static gboolean read_keywords(PxwTagCursor *cursor)
{
  g_autofree char *rest = read_rest(cursor);
  g_auto(GStrv) parts = g_strsplit(rest, ",", -1);
  g_autoptr(GStrvBuilder) keywords = g_strv_builder_new();
  for (char **part = parts; *part; part++)
    if (*g_strstrip(*part))
      g_strv_builder_add(keywords, *part);
  take_strings(&cursor->header->type->keywords, keywords);
  return TRUE;
}

static gboolean read_primitive(PxwTagCursor *cursor)
{
  static const char *const words[] = {"input",  "output",  "either", "delay",
                                      "repeat", "measure", NULL};
  static const PxwNodeKind kinds[] = {PXW_NODE_INPUT, PXW_NODE_OUTPUT, PXW_NODE_EITHER,
                                      PXW_NODE_DELAY, PXW_NODE_REPEAT, PXW_NODE_MEASURE};
  int word = pxw_tag_read_word(cursor, words);
  if (word < 0)
    return FALSE;
  cursor->header->type->kind = kinds[word];
  cursor->header->primitive = TRUE;
  return TRUE;
}

typedef enum {
  REPEATS = 1 << 0,
  IN_GROUPS = 1 << 1,
} TagFlags;

typedef struct {
  const char *name;
  const char *usage;
  gboolean (*read)(PxwTagCursor *cursor);
  TagFlags flags;
} Tag;

static const Tag tags[] = {
    {"@param",
     "@param NAME DEFAULT [integer] [color] [range(a, b)] [slider(a, b)] [unit(word)] "
     "[choices(\"a\", ...)] [\"help\"]",
     pxw_tag_read_param, REPEATS | IN_GROUPS},
    {"@input", "@input NAME [optional] [\"help\"]", pxw_tag_read_input, REPEATS | IN_GROUPS},
    {"@example", "@example ARGUMENTS", read_example, IN_GROUPS},
    {"@keywords", "@keywords WORD, ...", read_keywords, IN_GROUPS},
    {"@let", "@let NAME = VALUE", read_let, REPEATS},
    {"@table", "@table NAME LENGTH", read_table, REPEATS},
    {"@require", "@require CONDITION \"message\"", read_require, REPEATS},
    {"@reach", "@reach ACROSS[, DOWN]", read_reach, IN_GROUPS},
    {"@size", "@size WIDTH, HEIGHT", read_size},
    {"@taps", "@taps COUNT", read_taps},
    {"@reduce", "@reduce sum|mean|min|max...", read_reduce},
    {"@bins", "@bins COUNT", read_bins},
    {"@numbers", "@numbers NAME...", read_numbers},
    {"@work", "@work ACROSS, DOWN", read_work},
    {"@phases", "@phases COUNT", read_phases},
    {"@host", "@host LIBRARY ROUTINE", read_host},
    {"@specialize", "@specialize NAME...", read_specialize},
    {"@affine", "@affine", read_affine},
    {"@keeps", "@keeps [opaque] [gray]", read_keeps, REPEATS},
    {"@keeps-first", "@keeps-first [opaque] [gray]", read_keeps_first, REPEATS},
    {"@makes", "@makes [opaque] [gray]", read_makes, REPEATS},
    {"@skips", "@skips [opaque] [gray]", read_skips, REPEATS},
    {"@opaque-if", "@opaque-if CONDITION", read_opaque_if},
    {"@primitive", "@primitive input|output|either|delay|repeat|measure", read_primitive},
};

static const Tag *find_tag(const char *name, PxwSpan span, PxwReporter *reporter)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < G_N_ELEMENTS(tags); i++) {
    if (g_str_equal(tags[i].name, name))
      return &tags[i];
    g_ptr_array_add(names, (gpointer)tags[i].name);
  }
  pxw_report(reporter, span, _("Unknown tag '%s'."), name);
  pxw_report_candidates(reporter, name, names);
  return NULL;
}

void pxw_tag_read(PxwHeader *header, const char *text, guint base, GHashTable *seen)
{
  guint length = (guint)strcspn(text, " \t");
  g_autofree char *name = g_strndup(text, length);
  PxwSpan span = {base, base + length};
  const Tag *tag = find_tag(name, span, header->reporter);
  if (!tag)
    return;

  PxwTagCursor cursor = {header, tag->usage, text, base, length, span};
  if (header->type->group && !(tag->flags & IN_GROUPS))
    pxw_report(header->reporter, span, _("'%s' is for nodes written in C, not for groups."), name);
  else if (!g_hash_table_add(seen, (gpointer)tag) && !(tag->flags & REPEATS))
    pxw_report(header->reporter, span, _("'%s' is given twice. Remove one."), name);
  else if (tag->read(&cursor))
    pxw_tag_expect_end(&cursor);
}
