#include "player/job-table.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "catalog/graph.h"
#include "graph/text.h"
#include "media/streams.h"

struct PxwJobTable {
  char *name;
  PxwStagedFile *file; /* NULL for the standard output */
  FILE *stream;
  PxwTableKind kind;
  guint n_values;
  gint64 n_rows;
  int failure;      /* the errno of a write, or 0 */
  GString *pending; /* the header waits here for the first row */
};

static gboolean open_file(PxwJobTable *table, const char *path, GHashTable *inputs,
                          GCancellable *cancellable, GError **error)
{
  table->file = pxw_staged_file_new(path, inputs, cancellable, error);
  if (!table->file)
    return FALSE;
  table->stream = pxw_stream_open_stdio(pxw_staged_file_get_path(table->file));
  return table->stream || pxw_fail_errno(error, errno);
}

PxwJobTable *pxw_job_table_open(const char *target, const GPtrArray *measures, PxwTableKind kind,
                                GHashTable *inputs, GCancellable *cancellable, GError **error)
{
  g_autoptr(PxwJobTable) table = g_new0(PxwJobTable, 1);
  table->n_values = measures->len;
  table->kind = kind;
  table->pending = g_string_new(kind == PXW_TABLE_LABELED ? "file,frame,time" : "frame,time");
  for (guint i = 0; i < measures->len; i++)
    g_string_append_printf(table->pending, ",%s",
                           ((const PxwNode *)measures->pdata[i])->statement->name);
  g_string_append_c(table->pending, '\n');

  if (g_str_equal(target, PXW_JOB_TABLE_STDOUT)) {
    table->name = g_strdup(_("standard output"));
    table->stream = stdout;
    return g_steal_pointer(&table);
  }
  table->name = g_filename_display_name(target);
  if (open_file(table, target, inputs, cancellable, error))
    return g_steal_pointer(&table);
  pxw_blame_target(error, table->name);
  return NULL;
}

void pxw_job_table_free(PxwJobTable *table)
{
  if (table->file && table->stream)
    (void)fclose(table->stream); /* every row has been flushed and checked */
  g_clear_pointer(&table->file, pxw_staged_file_free);
  g_string_free(table->pending, TRUE);
  g_free(table->name);
  g_free(table);
}

/* With no more digits than it takes to read the same float back. */
static void append_value(GString *row, float value)
{
  static const char *const formats[] = {"%.7g", "%.8g", "%.9g"};
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "";
  for (gsize i = 0; i < G_N_ELEMENTS(formats) && !isnan(value); i++) {
    g_ascii_formatd(text, sizeof text, formats[i], value);
    if ((float)g_ascii_strtod(text, NULL) == value)
      break;
  }
  g_string_append_printf(row, ",%s", text);
}

/* A spreadsheet takes some first characters for the start of a formula, even in quotes. The label
 * is a path, so with "./" before it, it still names the file. */
static void append_label(GString *row, const char *path)
{
  g_autofree char *label = pxw_text_escape_controls(path);
  g_autoptr(GString) field = g_string_new(label);
  if (strspn(label, "=+-@ \t\n") > 0)
    g_string_prepend(field, "./");
  g_string_replace(field, "\"", "\"\"", 0);
  g_string_append_printf(row, strpbrk(label, ",;\"\t\n") ? "\"%s\"," : "%s,", field->str);
}

static gboolean check_written(const PxwJobTable *table, GError **error)
{
  return table->failure == 0 || pxw_fail_errno(error, table->failure) ||
         pxw_blame_target(error, table->name);
}

static gboolean flush(PxwJobTable *table, GError **error)
{
  if (table->failure == 0 &&
      (fputs(table->pending->str, table->stream) == EOF || fflush(table->stream) == EOF))
    table->failure = errno;
  g_string_truncate(table->pending, 0);
  if (table->n_rows++ == 0 && table->kind == PXW_TABLE_EXPOSED && table->file)
    pxw_staged_file_expose(table->file);
  if (table->kind != PXW_TABLE_RECORDING)
    return check_written(table, error);

  g_autoptr(GPtrArray) files = g_ptr_array_new();
  return pxw_job_table_finish(table, files, error) && pxw_staged_files_commit(files, error);
}

gboolean pxw_job_table_finish(PxwJobTable *table, GPtrArray *files, GError **error)
{
  if (table->file)
    g_ptr_array_add(files, table->file);
  return check_written(table, error);
}

gboolean pxw_job_table_add_row(PxwJobTable *table, const char *label, const PxwTick *tick,
                               PxwPicture *const *values, GError **error)
{
  if (table->kind == PXW_TABLE_LABELED)
    append_label(table->pending, label);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(seconds, sizeof seconds, "%.6f", (double)tick->time / (double)PXW_SECOND);
  g_string_append_printf(table->pending, "%" G_GINT64_FORMAT ",%s", tick->index, seconds);
  for (guint i = 0; i < table->n_values; i++)
    append_value(table->pending, *(const float *)pxw_picture_get_frame(values[i])->planes[0]);
  g_string_append_c(table->pending, '\n');
  return flush(table, error);
}
