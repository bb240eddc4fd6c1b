#include "player/batch.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "player/batch-plan.h"
#include "player/job-seat.h"
#include "runtime/device-pulse.h"
#include "runtime/process.h"

/* One each can read, draw and write. Every job holds its pictures, which sets the upper limit. */
#define MIN_WORKERS 3
#define MAX_WORKERS 8
/* Each file's codecs start new threads, whose freed memory the allocator would keep piling up. */
#define FILES_BETWEEN_TRIMS 16

typedef struct {
  const PxwBatchOptions *options;
  const PxwBatchPlan *plan;
  GPtrArray *paths; /* of the files to do */
  GCancellable *cancellable;
  PxwEngine *engine;
  PxwJobTable *table;
  PxwTurns turns;

  GMutex lock; /* for all below */
  guint n_started, n_ended;
  char **messages;    /* for each of `paths`, why it failed, or NULL */
  GError *fatal;      /* what no later file would escape */
  GHashTable *said;   /* the notices so far */
  GPtrArray *folders; /* that the batch has made */
  PxwBatchReport *report;
} Batch;

static void notify_once(const char *message, gpointer data)
{
  Batch *batch = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
  if (g_hash_table_add(batch->said, g_strdup(message)))
    pxw_notify(&batch->options->job.notifier, "%s", message);
}

/* With the lock held. */
static void report_progress(const Batch *batch, double part)
{
  PxwBatchProgress progress = {.done = batch->n_ended + part, .total = batch->paths->len};
  if (batch->options->progress)
    batch->options->progress(&progress, batch->options->progress_data);
}

static void on_frame(const PxwJobProgress *progress, gpointer data)
{
  Batch *batch = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
  if (progress->frames < progress->total)
    report_progress(batch, (double)progress->frames / (double)progress->total);
}

static gboolean make_folder_for(Batch *batch, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_file_test(folder, G_FILE_TEST_IS_DIR) || g_str_equal(folder, path))
    return TRUE;
  if (!make_folder_for(batch, folder, error))
    return FALSE;

  int number = g_mkdir(folder, 0777) == 0 ? 0 : errno;
  if (number == 0) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    g_ptr_array_add(batch->folders, g_strdup(folder));
  }
  g_autofree char *name = g_filename_display_name(folder);
  return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
         pxw_fail_file(error, _("Cannot make the folder '%s': %s."), name, g_strerror(number));
}

/* A longer path may lie inside a shorter one, so it goes first. */
static int compare_longest_first(gconstpointer a, gconstpointer b)
{
  return (int)strlen(*(char *const *)b) - (int)strlen(*(char *const *)a);
}

static void remove_empty_folders(GPtrArray *folders)
{
  g_ptr_array_sort(folders, compare_longest_first);
  for (guint i = 0; i < folders->len; i++)
    g_rmdir(folders->pdata[i]);
}

static gboolean run_file(Batch *batch, guint number, PxwJobReport *report, GError **error)
{
  const char *path = batch->paths->pdata[number];
  g_autofree char *label = g_filename_display_name(path);
  /* A job would take a missing name with %d in it for a sequence. */
  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    return pxw_fail_file(error, _("Cannot read '%s': No such file."), label);

  g_autoptr(PxwBatchItem) item = pxw_batch_item_new(batch->plan, path);
  for (guint i = 0; i < item->written->len; i++)
    if (!make_folder_for(batch, item->written->pdata[i], error))
      return FALSE;

  PxwJobSeat seat = {
      .engine = batch->engine,
      .table = batch->table,
      .turns = &batch->turns,
      .number = number,
      .label = label,
      .read_files = batch->plan->read_files,
  };
  PxwJobOptions options = item->options;
  options.seat = &seat;
  options.notifier = (PxwNotifier){.func = notify_once, .data = batch};
  options.progress = on_frame;
  options.progress_data = batch;
  return pxw_job_run(&options, batch->cancellable, report, error);
}

static char *describe_failure(const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_name(path);
  /* Translators: a file's name, quoted as in the other messages. */
  g_autofree char *quoted = g_strdup_printf(_("'%s'"), name);
  g_autofree char *message = g_strchomp(g_utf8_make_valid(error->message, -1));
  return strstr(message, quoted) ? g_steal_pointer(&message)
                                 : g_strdup_printf("%s: %s", quoted, message);
}

/* Whether no later file would escape `error`, which may be NULL. */
static gboolean stops_batch(const Batch *batch, const PxwJobReport *report, const GError *error)
{
  /* The picture may only have been too large for it. */
  if (g_error_matches(error, PXW_ERROR, PXW_ERROR_DEVICE))
    return !pxw_device_has_pulse(pxw_engine_get_device(batch->engine));
  /* Before a job reaches the device, a fault of the graph may lie in that file's size alone. */
  if (g_error_matches(error, PXW_ERROR, PXW_ERROR_GRAPH))
    return report->device != NULL;
  return g_error_matches(error, PXW_ERROR, PXW_ERROR_CANCELED);
}

static void stop(Batch *batch, const GError *error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
  if (!batch->fatal)
    batch->fatal = g_error_copy(error);
}

static void record_end(Batch *batch, guint number, const PxwJobReport *report, const GError *error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
  if (!error) {
    batch->report->n_written++;
    pxw_job_report_add(&batch->report->sum, report);
  } else {
    batch->messages[number] = describe_failure(batch->paths->pdata[number], error);
    pxw_notify(&batch->options->job.notifier, "%s", batch->messages[number]);
  }
  batch->n_ended++;
  report_progress(batch, 0);
}

static gboolean take_file(Batch *batch, guint *number)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
  if (batch->fatal || batch->n_started == batch->paths->len ||
      !pxw_check_canceled(batch->cancellable, &batch->fatal))
    return FALSE;
  *number = batch->n_started++;
  return TRUE;
}

static gpointer run_worker(gpointer data)
{
  Batch *batch = data;
  for (guint number; take_file(batch, &number);) {
    PxwJobReport report = {0};
    g_autoptr(GError) error = NULL;
    run_file(batch, number, &report, &error);
    if (stops_batch(batch, &report, error))
      stop(batch, error);
    else
      record_end(batch, number, &report, error);
    pxw_turns_pass(&batch->turns, number);
    if ((number + 1) % FILES_BETWEEN_TRIMS == 0)
      pxw_process_trim_memory();
  }
  return NULL;
}

static void run_workers(Batch *batch)
{
  GThread *threads[MAX_WORKERS];
  guint count = CLAMP(g_get_num_processors() + 1, MIN_WORKERS, MAX_WORKERS);

  pxw_turns_init(&batch->turns);
  for (guint i = 0; i < count; i++)
    threads[i] = g_thread_new("pixweld-batch", run_worker, batch);
  for (guint i = 0; i < count; i++)
    g_thread_join(threads[i]);
  pxw_turns_clear(&batch->turns);
}

static gboolean open_table(Batch *batch, GError **error)
{
  const PxwBatchPlan *plan = batch->plan;
  if (!plan->shares_table)
    return TRUE;
  if (make_folder_for(batch, plan->options->table, error))
    batch->table = pxw_job_table_open(plan->options->table, plan->measures, PXW_TABLE_LABELED,
                                      plan->read_files, batch->cancellable, error);
  return batch->table != NULL;
}

static gboolean run_files(Batch *batch, GError **error)
{
  if (!open_table(batch, error))
    return FALSE;
  g_autoptr(PxwJobTable) table = batch->table;

  run_workers(batch);
  if (batch->fatal) {
    if (batch->fatal->code == PXW_ERROR_DEVICE)
      g_prefix_error(&batch->fatal,
                     _("The device no longer answers, so the batch stops with %u of %u files "
                       "written. The same command with --resume does the rest.\n"),
                     batch->report->n_written, batch->paths->len);
    g_propagate_error(error, batch->fatal);
    return FALSE;
  }
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  if (!table || batch->report->n_written == 0)
    return TRUE;
  return pxw_job_table_finish(table, files, error) && pxw_staged_files_commit(files, error);
}

static GPtrArray *list_unfinished(const PxwBatchPlan *plan)
{
  GPtrArray *paths = g_ptr_array_new();
  for (guint i = 0; i < plan->files->len; i++) {
    g_autoptr(PxwBatchItem) item = pxw_batch_item_new(plan, plan->files->pdata[i]);
    if (!pxw_batch_item_is_finished(item))
      g_ptr_array_add(paths, plan->files->pdata[i]);
  }
  return paths;
}

static void clear_failure(gpointer data)
{
  PxwBatchFailure *failure = data;
  g_free(failure->path);
  g_free(failure->message);
}

/* Takes the messages. */
static void complete_report(Batch *batch, gint64 start)
{
  PxwBatchReport *report = batch->report;
  PxwDevice *device = pxw_engine_get_device(batch->engine);

  report->sum.seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  report->sum.device = pxw_device_get_info(device)->name;
  report->sum.programs_built = pxw_device_count_builds(device);
  report->n_files = batch->plan->files->len;
  report->n_skipped = report->n_files - batch->paths->len;
  report->failures = g_array_new(FALSE, FALSE, sizeof(PxwBatchFailure));
  g_array_set_clear_func(report->failures, clear_failure);
  for (guint i = 0; i < batch->paths->len; i++)
    if (batch->messages[i]) {
      PxwBatchFailure failure = {g_strdup(batch->paths->pdata[i]), batch->messages[i]};
      g_array_append_val(report->failures, failure);
    }
}

void pxw_batch_report_clear(PxwBatchReport *report)
{
  g_clear_pointer(&report->failures, g_array_unref);
}

gboolean pxw_batch_run(const PxwBatchOptions *options, GCancellable *cancellable,
                       PxwBatchReport *report, GError **error)
{
  gint64 start = g_get_monotonic_time();
  g_autoptr(PxwBatchPlan) plan = pxw_batch_plan_new(options, cancellable, error);
  g_autoptr(PxwDevice) device = plan ? pxw_device_open_choice(options->job.device, error) : NULL;
  g_autoptr(PxwEngine) engine = device ? pxw_engine_new(device, options->job.mode, error) : NULL;
  if (!engine)
    return FALSE;

  g_autoptr(GPtrArray) paths =
      options->resume ? list_unfinished(plan) : g_ptr_array_ref(plan->files);
  g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_autofree char **messages = g_new0(char *, paths->len);
  Batch batch = {
      .options = options,
      .plan = plan,
      .paths = paths,
      .cancellable = cancellable,
      .engine = engine,
      .messages = messages,
      .said = said,
      .folders = folders,
      .report = report,
  };

  g_mutex_init(&batch.lock);
  gboolean tried_all = run_files(&batch, error);
  g_mutex_clear(&batch.lock);
  remove_empty_folders(folders);
  complete_report(&batch, start);
  return tried_all;
}
