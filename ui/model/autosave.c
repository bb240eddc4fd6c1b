#include "model/autosave.h"

#include <glib/gi18n.h>

#include "model/draft.h"
#include "model/permits.h"

/* From an edit to its draft. Further edits do not put that off. */
#define DELAY_MS 500

struct PxwAutosave {
  PxwWorkspace *workspace;
  guint timeout;
  gboolean drafted;    /* the last chore was a draft */
  GThreadPool *writer; /* one thread, so chores keep their order and a slow disk stalls no one */

  /* The writer's. */
  PxwLock *lock;
  char *id;
  gboolean failing;
};

/* Writes `draft`, or takes over the one that `lock` holds, or with neither removes the last. */
typedef struct {
  PxwDraft *draft;
  PxwLock *lock;
} Chore;

typedef struct {
  PxwWorkspace *workspace;
  char *message;
} Complaint;

static void complain(gpointer data)
{
  g_autofree Complaint *complaint = data;
  g_autoptr(PxwWorkspace) workspace = complaint->workspace;
  g_autofree char *message = complaint->message;
  pxw_workspace_tell(workspace, message);
}

static void write_draft(PxwAutosave *self, PxwDraft *draft)
{
  g_autoptr(GError) error = NULL;
  if (!self->id)
    self->id = g_uuid_string_random();
  draft->id = g_strdup(self->id);

  if (!pxw_draft_write(draft, &self->lock, &error) && !self->failing) {
    Complaint *complaint = g_new(Complaint, 1);
    complaint->workspace = g_object_ref(self->workspace);
    complaint->message = g_strdup_printf(_("Autosave failed. %s"), error->message);
    g_idle_add_once(complain, complaint);
  }
  self->failing = error != NULL;
}

static void do_chore(gpointer data, gpointer autosave)
{
  PxwAutosave *self = autosave;
  g_autofree Chore *chore = data;
  g_autoptr(PxwDraft) draft = chore->draft;

  if (draft && !chore->lock) {
    write_draft(self, draft);
    return;
  }
  if (self->id)
    pxw_draft_remove(self->id);
  g_clear_pointer(&self->lock, pxw_lock_free);
  g_free(self->id);
  self->lock = chore->lock;
  self->id = draft ? g_strdup(draft->id) : NULL;
}

static void push_chore(PxwAutosave *self, PxwDraft *draft, PxwLock *lock)
{
  Chore *chore = g_new(Chore, 1);
  *chore = (Chore){draft, lock};
  self->drafted = draft != NULL;
  g_thread_pool_push(self->writer, chore, NULL);
}

static void on_due(gpointer data)
{
  PxwAutosave *self = data;
  PxwDocument *document = pxw_workspace_get_file_document(self->workspace);
  PxwDraft *draft = g_new(PxwDraft, 1);
  *draft = (PxwDraft){
      .path = g_strdup(pxw_document_get_path(document)),
      .title = g_strdup(pxw_workspace_get_title(self->workspace)),
      .text = g_strdup(pxw_document_get_text(document)),
      .permits = pxw_permits_list(self->workspace),
      .time = g_get_real_time(),
  };
  self->timeout = 0;
  push_chore(self, draft, NULL);
}

static void drop_draft(PxwAutosave *self)
{
  g_clear_handle_id(&self->timeout, g_source_remove);
  if (self->drafted)
    push_chore(self, NULL, NULL);
}

static void on_changed(PxwAutosave *self)
{
  if (!pxw_workspace_is_modified(self->workspace))
    drop_draft(self);
  else if (!self->timeout)
    self->timeout = g_timeout_add_once(DELAY_MS, on_due, self);
}

PxwAutosave *pxw_autosave_new(PxwWorkspace *workspace)
{
  PxwAutosave *self = g_new0(PxwAutosave, 1);
  self->workspace = g_object_ref(workspace);
  self->writer = g_thread_pool_new(do_chore, self, 1, FALSE, NULL);
  g_signal_connect_swapped(workspace, "changed", G_CALLBACK(on_changed), self);
  return self;
}

void pxw_autosave_free(PxwAutosave *self)
{
  g_signal_handlers_disconnect_by_data(self->workspace, self);
  drop_draft(self);
  g_thread_pool_free(self->writer, FALSE, TRUE);
  g_object_unref(self->workspace);
  g_free(self);
}

gboolean pxw_autosave_recover(PxwAutosave *self, const char *id)
{
  g_autoptr(PxwLock) lock = pxw_draft_claim(id);
  PxwDraft *draft = lock ? pxw_draft_read(id) : NULL;
  if (!draft)
    return FALSE;

  g_autoptr(PxwDocument) saved = draft->path ? pxw_document_load(draft->path, NULL) : NULL;
  if (!saved)
    saved = pxw_document_parse(PXW_DOCUMENT_EMPTY, draft->path);
  pxw_workspace_replace(self->workspace, saved, draft->title);
  pxw_permits_recall(self->workspace);
  pxw_workspace_apply(self->workspace, pxw_document_parse(draft->text, draft->path), NULL);
  pxw_permits_apply(self->workspace, (const char *const *)draft->permits);

  push_chore(self, draft, g_steal_pointer(&lock));
  on_changed(self); /* the file may have caught up with the draft */
  return TRUE;
}
