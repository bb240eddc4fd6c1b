#include "model/group-view.h"

#include "graph/excerpt.h"
#include "graph/names.h"
#include "graph/notes.h"
#include "graph/text.h"

/* In a view, what follows this is the body. Before it stands what the body can see. */
#define BODY_MARKER "\n" PXW_NOTE_MARKER " the body follows\n"
#define INDENT "  "

typedef struct {
  const PxwDocument *file;
  const PxwStatement *group;
  const PxwStatement *results; /* the `return`, or NULL */
  gboolean results_last;
  PxwSpan body; /* up to the `return` if that comes last */
  char *prefix; /* of the names that stand for results */
  const char *newline;
} Frame;

static void frame_clear(Frame *frame)
{
  g_free(frame->prefix);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)

static const PxwArgument *argument_at(const PxwStatement *statement, guint index)
{
  return &g_array_index(statement->arguments, PxwArgument, index);
}

static gboolean starts_a_name(const Frame *frame, const char *prefix)
{
  const GPtrArray *lists[] = {frame->group->body, pxw_document_get_statements(frame->file)};
  for (guint list = 0; list < G_N_ELEMENTS(lists); list++) {
    for (guint i = 0; i < lists[list]->len; i++) {
      const PxwStatement *statement = lists[list]->pdata[i];
      if ((list == 0 || statement->kind == PXW_STATEMENT_PARAM) && statement->name &&
          g_str_has_prefix(statement->name, prefix))
        return TRUE;
    }
  }
  return pxw_group_defines(frame->group, prefix);
}

static Frame find_frame(const PxwGraph *file, const PxwStatement *group)
{
  Frame frame = {pxw_graph_get_document(file), group, .prefix = g_strdup("result")};
  const char *text = pxw_document_get_text(frame.file);

  for (guint i = 2; starts_a_name(&frame, frame.prefix); i++) {
    g_free(frame.prefix);
    frame.prefix = g_strdup_printf("result%u", i);
  }
  frame.newline = pxw_text_find_newline(text);
  frame.body = pxw_excerpt_find_body(frame.file, group);
  for (guint i = 0; i < group->body->len && !frame.results; i++) {
    if (((PxwStatement *)group->body->pdata[i])->kind == PXW_STATEMENT_RETURN) {
      frame.results = group->body->pdata[i];
      frame.results_last = i + 1 == group->body->len;
    }
  }
  if (frame.results && frame.results_last)
    frame.body.end = frame.results->span.start;
  while (text[frame.body.end - 1] == ' ' || text[frame.body.end - 1] == '\t')
    frame.body.end--;
  return frame;
}

static gboolean is_outer_param(const Frame *frame, const char *name)
{
  const PxwStatement *outer = pxw_document_find(frame->file, name);
  return outer && outer->kind == PXW_STATEMENT_PARAM && !pxw_group_defines(frame->group, name);
}

static void append_surroundings(GString *view, const Frame *frame)
{
  const GPtrArray *statements = pxw_document_get_statements(frame->file);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_GROUP ||
        (statement->kind == PXW_STATEMENT_PARAM && is_outer_param(frame, statement->name))) {
      g_autofree char *text = pxw_excerpt_statement(frame->file, statement, NULL, "");
      g_string_append_printf(view, "%s\n", text);
    }
  }
}

static void append_port(GString *view, const GArray *notes, const char *name, const char *type,
                        const char *wire)
{
  g_autofree char *position = NULL;
  for (guint i = 0; i < notes->len && !position; i++) {
    const PxwNote *note = &g_array_index(notes, PxwNote, i);
    if (g_str_equal(note->text, name))
      position = pxw_format_position(note->x, note->y);
  }
  g_string_append_printf(view, "%s = %s(%s) %s\n", name, type, wire, position ? position : "");
}

static void append_arguments(GString *view, const Frame *frame, const GArray *notes)
{
  for (guint i = 0; i < frame->group->arguments->len; i++) {
    const PxwArgument *formal = argument_at(frame->group, i);
    if (!formal->value) {
      append_port(view, notes, formal->name, "input", "");
      continue;
    }
    g_autofree char *value = pxw_excerpt_span(frame->file, formal->value->span);
    gboolean computed =
        formal->value->kind == PXW_EXPR_NAME || formal->value->kind == PXW_EXPR_CALL;
    g_string_append_printf(view, "%s %s = %s\n", computed ? "let" : "param", formal->name, value);
  }
}

/* A copy of the first result is called "result_2", and "2" alone is no name. */
static gboolean is_numbered_result(const Frame *frame, const char *name)
{
  gsize length = strlen(frame->prefix);
  return name && g_str_has_prefix(name, frame->prefix) && name[length] == '_' &&
         g_ascii_isdigit(name[length + 1]);
}

static void append_results(GString *view, const Frame *frame, const GArray *notes,
                           const PxwNodeType *type)
{
  if (!frame->results)
    append_port(view, notes, frame->prefix, "output", "");
  for (guint i = 0; frame->results && i < frame->results->arguments->len; i++) {
    const PxwArgument *result = argument_at(frame->results, i);
    int index = pxw_node_type_find_output(type, result->name ? result->name : "image");
    g_autofree char *name = is_numbered_result(frame, result->name)
                                ? g_strdup(result->name)
                                : g_strjoin("_", frame->prefix, result->name, NULL);
    g_autofree char *value = pxw_excerpt_span(frame->file, result->value->span);
    if (index >= 0 && g_array_index(type->outputs, PxwOutput, index).number)
      g_string_append_printf(view, "let %s = %s\n", name, value);
    else
      append_port(view, notes, name, "output", value);
  }
}

PxwDocument *pxw_group_view_open(const PxwGraph *file, const PxwStatement *group)
{
  g_auto(Frame) frame = find_frame(file, group);
  g_autoptr(GArray) notes = pxw_notes_list_ports(frame.file, group);
  /* Edits take their line breaks from the first. */
  g_autoptr(GString) view = g_string_new(frame.newline);
  PxwSplicer *splicer = pxw_splicer_new(frame.file);

  if (frame.results && !frame.results_last)
    pxw_splicer_erase(splicer, frame.results->span);
  g_autofree char *body = pxw_splicer_finish_span(splicer, frame.body);

  g_string_append(view, PXW_DOCUMENT_EMPTY);
  append_surroundings(view, &frame);
  append_arguments(view, &frame, notes);
  append_results(view, &frame, notes, pxw_graph_find_type(file, group->name));
  g_string_append_printf(view, BODY_MARKER "%s", body);
  return pxw_document_parse(view->str, pxw_document_get_path(frame.file));
}

/* An edited view, sorted back into the parts of a group. */
typedef struct {
  const Frame *frame;
  const PxwDocument *view;
  guint body_start;
  PxwSplicer *body, *file;
  GString *formals, *results, *places;
} Sorting;

static void append_item(GString *list, const char *name, const char *value)
{
  g_string_append_printf(list, "%s%s%s%s", list->len > 0 ? ", " : "", name ? name : "",
                         name && value ? "=" : "", value ? value : "");
}

/* Whether a statement other than `own` stands for the result called `name`. */
static gboolean is_result_taken(const Sorting *self, const PxwStatement *own, const char *name)
{
  const char *prefix = self->frame->prefix;
  g_autofree char *spelled = g_strjoin("_", prefix, name, NULL);
  const PxwStatement *other = pxw_document_find(self->view, spelled);
  return (other && other != own) ||
         (g_str_equal(name, "image") && pxw_document_find(self->view, prefix));
}

/* NULL for the unnamed result. Callers are wired to a result's name, so a newcomer gives way. */
static char *name_result(const Sorting *self, const PxwStatement *statement)
{
  const char *wish = statement->name, *prefix = self->frame->prefix;
  gsize length = strlen(prefix);
  if (g_str_equal(wish, prefix))
    return NULL;
  if (g_str_has_prefix(wish, prefix) && wish[length] == '_' && wish[length + 1] &&
      !is_numbered_result(self->frame, wish))
    wish += length + 1;

  char *name = g_strdup(wish);
  for (guint copy = 2;
       is_result_taken(self, statement, name) || (copy > 2 && pxw_document_find(self->view, name));
       copy++) {
    g_free(name);
    name = g_strdup_printf("%s_%u", statement->name, copy);
  }
  return name;
}

static void sort_result(Sorting *self, const PxwStatement *statement, const PxwExpr *value)
{
  if (!value)
    return;
  g_autofree char *name = name_result(self, statement);
  g_autofree char *text = pxw_excerpt_span(self->view, value->span);
  append_item(self->results, name, text);
}

static void keep_place(Sorting *self, const PxwStatement *port)
{
  g_autofree char *line =
      pxw_note_format(&(PxwNote){PXW_NOTE_PORT, port->x, port->y, .text = port->name});
  if (port->has_position)
    g_string_append_printf(self->places, INDENT "%s%s", line, self->frame->newline);
}

static void sort_value(Sorting *self, const PxwStatement *statement)
{
  g_autofree char *value = pxw_excerpt_span(self->view, statement->value->span);
  if (is_outer_param(self->frame, statement->name))
    pxw_splicer_replace(self->file,
                        pxw_document_find(self->frame->file, statement->name)->value->span, value);
  else if (g_str_has_prefix(statement->name, self->frame->prefix))
    sort_result(self, statement, statement->value);
  else
    append_item(self->formals, statement->name, value);
}

/* FALSE if the statement belongs in the body. */
static gboolean sort_out(Sorting *self, const PxwStatement *statement)
{
  if (statement->kind == PXW_STATEMENT_GROUP) {
    g_autofree char *text = pxw_excerpt_statement(self->view, statement, NULL, "");
    if (!pxw_document_find_group(self->frame->file, statement->name))
      pxw_splicer_append_line(self->file, text);
  } else if (g_strcmp0(statement->type, "input") == 0) {
    append_item(self->formals, statement->name, NULL);
    keep_place(self, statement);
  } else if (g_strcmp0(statement->type, "output") == 0) {
    sort_result(self, statement,
                statement->arguments->len ? argument_at(statement, 0)->value : NULL);
    keep_place(self, statement);
  } else if (statement->kind == PXW_STATEMENT_PARAM ||
             (statement->kind == PXW_STATEMENT_LET && statement->span.start < self->body_start)) {
    sort_value(self, statement);
  } else {
    return FALSE;
  }
  return TRUE;
}

static void indent(Sorting *self, guint start)
{
  const char *text = pxw_document_get_text(self->view);
  if (start >= self->body_start && pxw_line_start(text, start) == start)
    pxw_splicer_insert(self->body, start, INDENT);
}

/* A comment that the body had at the start of a line stays there. */
static void indent_comment(Sorting *self, guint start)
{
  const char *text = pxw_document_get_text(self->view) + start;
  g_autofree char *line =
      g_strdup_printf("%s%.*s", self->frame->newline, (int)strcspn(text, "\r\n"), text);
  PxwSpan old = self->frame->body;
  if (*text == '#' && !g_strstr_len(pxw_document_get_text(self->frame->file) + old.start,
                                    old.end - old.start, line))
    indent(self, start);
}

static void indent_statement(Sorting *self, const PxwStatement *statement)
{
  const char *text = pxw_document_get_text(self->view);
  for (guint line = pxw_line_start(text, pxw_excerpt_find_span(self->view, statement).start);
       line < pxw_line_start(text, statement->span.start); line = pxw_next_line(text, line))
    indent_comment(self, line);
  indent(self, statement->span.start);
}

static char *sort_statements(Sorting *self)
{
  const char *text = pxw_document_get_text(self->view);
  const GPtrArray *statements = pxw_document_get_statements(self->view);
  g_autoptr(GArray) ports = pxw_notes_list_ports(self->view, NULL);
  g_autoptr(GArray) notes = pxw_notes_list(self->view);

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    gboolean is_new = statement->name && !pxw_group_defines(self->frame->group, statement->name);
    if (sort_out(self, statement)) {
      if (statement->span.start >= self->body_start)
        pxw_splicer_erase(self->body, pxw_excerpt_find_span(self->view, statement));
    } else if (is_new) {
      indent_statement(self, statement);
    }
  }
  for (guint i = 0; i < notes->len; i++)
    indent_comment(self, g_array_index(notes, PxwNote, i).span.start);
  for (guint i = 0; i < ports->len; i++)
    pxw_splicer_erase(self->body, g_array_index(ports, PxwNote, i).span);
  return pxw_splicer_finish_span(self->body, (PxwSpan){self->body_start, strlen(text)});
}

/* So that a list that says the same keeps its spacing and comments. */
static gboolean says_the_same(const Frame *frame, const PxwStatement *statement, const char *list)
{
  g_autoptr(GString) old = g_string_new(NULL);
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwArgument *argument = argument_at(statement, i);
    g_autofree char *value =
        argument->value ? pxw_excerpt_span(frame->file, argument->value->span) : NULL;
    append_item(old, argument->name, value);
  }
  return g_str_equal(old->str, list);
}

static void write_body(Sorting *self, const char *statements)
{
  const Frame *frame = self->frame;
  g_autoptr(GString) body = g_string_new(statements);
  g_autofree char *results =
      self->results->len > 0 ? g_strconcat("return ", self->results->str, NULL) : g_strdup("");

  if (!frame->results_last && *results)
    g_string_append_printf(self->places, INDENT "%s%s", results, frame->newline);
  else if (frame->results_last && !says_the_same(frame, frame->results, self->results->str))
    pxw_splicer_replace(self->file, frame->results->span, results);
  if (self->places->len > 0 && pxw_line_start(body->str, body->len) != body->len)
    g_string_append(body, frame->newline);
  pxw_splicer_replace(self->file, frame->body, g_string_append(body, self->places->str)->str);
}

PxwDocument *pxw_group_view_commit(const PxwGraph *file, const PxwStatement *group,
                                   const PxwDocument *edited)
{
  const char *text = pxw_document_get_text(edited), *marker = g_strrstr(text, BODY_MARKER);
  /* Not a view, so a whole file. */
  if (!marker)
    return pxw_document_with_path(edited, pxw_document_get_path(edited));

  g_auto(Frame) frame = find_frame(file, group);
  g_autoptr(GString) formals = g_string_new(NULL);
  g_autoptr(GString) results = g_string_new(NULL);
  g_autoptr(GString) places = g_string_new(NULL);
  Sorting sorting = {&frame,
                     edited,
                     marker - text + strlen(BODY_MARKER),
                     pxw_splicer_new(edited),
                     pxw_splicer_new(frame.file),
                     formals,
                     results,
                     places};
  g_autofree char *statements = sort_statements(&sorting);

  write_body(&sorting, statements);
  if (!says_the_same(&frame, group, formals->str)) {
    g_autofree char *signature = g_strdup_printf("(%s) {", formals->str);
    pxw_splicer_replace(sorting.file, (PxwSpan){group->name_span.end, frame.body.start}, signature);
  }
  return pxw_splicer_finish(sorting.file);
}
