#include "model/draft.h"

#include <glib/gstdio.h>

#include "model/state.h"

#define FOLDER "drafts"
#define GROUP "Draft"
#define DRAFT_SUFFIX ".draft"
/* A file of its own, as each write replaces the draft's. */
#define LOCK_SUFFIX ".lock"

void pxw_draft_free(PxwDraft *draft)
{
  g_free(draft->id);
  g_free(draft->path);
  g_free(draft->title);
  g_free(draft->text);
  g_strfreev(draft->permits);
  g_free(draft);
}

static char *locate(const char *id, const char *suffix)
{
  g_autofree char *name = g_strconcat(id, suffix, NULL);
  return pxw_state_get_path(FOLDER, name);
}

/* A key file's strings are UTF-8, which a graph's comments need not be. */
static void set_text(GKeyFile *file, const char *text)
{
  if (g_utf8_validate(text, -1, NULL)) {
    g_key_file_set_string(file, GROUP, "Text", text);
    return;
  }
  g_autofree char *escaped = g_strescape(text, NULL);
  g_key_file_set_string(file, GROUP, "EscapedText", escaped);
}

static char *get_text(GKeyFile *file)
{
  g_autofree char *escaped = g_key_file_get_string(file, GROUP, "EscapedText", NULL);
  return escaped ? g_strcompress(escaped) : g_key_file_get_string(file, GROUP, "Text", NULL);
}

static char *serialize(const PxwDraft *draft)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  /* A path need not be UTF-8. */
  g_autofree char *uri = draft->path ? g_filename_to_uri(draft->path, NULL, NULL) : NULL;
  if (uri)
    g_key_file_set_string(file, GROUP, "Uri", uri);
  g_key_file_set_string(file, GROUP, "Title", draft->title);
  g_key_file_set_int64(file, GROUP, "Time", draft->time);
  g_key_file_set_string_list(file, GROUP, "Permits", (const char *const *)draft->permits,
                             g_strv_length(draft->permits));
  set_text(file, draft->text);
  return g_key_file_to_data(file, NULL, NULL);
}

gboolean pxw_draft_write(const PxwDraft *draft, PxwLock **lock, GError **error)
{
  g_autofree char *lock_path = locate(draft->id, LOCK_SUFFIX);
  if (!pxw_state_make_room(lock_path, error))
    return FALSE;
  if (!*lock)
    *lock = pxw_lock_try(lock_path, TRUE);

  g_autofree char *path = locate(draft->id, DRAFT_SUFFIX);
  g_autofree char *text = serialize(draft);
  return pxw_state_write(path, text, error);
}

PxwDraft *pxw_draft_read(const char *id)
{
  g_autofree char *path = locate(id, DRAFT_SUFFIX);
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
    return NULL;

  g_autofree char *uri = g_key_file_get_string(file, GROUP, "Uri", NULL);
  g_autoptr(PxwDraft) draft = g_new(PxwDraft, 1);
  *draft = (PxwDraft){
      .id = g_strdup(id),
      .path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL,
      .title = g_key_file_get_string(file, GROUP, "Title", NULL),
      .text = get_text(file),
      .permits = g_key_file_get_string_list(file, GROUP, "Permits", NULL, NULL),
      .time = g_key_file_get_int64(file, GROUP, "Time", NULL),
  };
  return draft->title && draft->text && draft->permits ? g_steal_pointer(&draft) : NULL;
}

PxwLock *pxw_draft_claim(const char *id)
{
  g_autofree char *path = locate(id, LOCK_SUFFIX);
  return pxw_lock_try(path, FALSE);
}

void pxw_draft_remove(const char *id)
{
  g_autofree char *path = locate(id, DRAFT_SUFFIX);
  g_autofree char *lock_path = locate(id, LOCK_SUFFIX);
  g_remove(path);
  g_remove(lock_path);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
  const PxwDraft *first = *(const PxwDraft *const *)a, *second = *(const PxwDraft *const *)b;
  return (first->time < second->time) - (first->time > second->time);
}

GPtrArray *pxw_draft_list_abandoned(void)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_draft_free);
  g_autofree char *path = pxw_state_get_path(FOLDER, NULL);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  const char *name;

  while (folder && (name = g_dir_read_name(folder))) {
    if (!g_str_has_suffix(name, DRAFT_SUFFIX))
      continue;
    g_autofree char *id = g_strndup(name, strlen(name) - strlen(DRAFT_SUFFIX));
    g_autoptr(PxwLock) lock = pxw_draft_claim(id);
    PxwDraft *draft = lock ? pxw_draft_read(id) : NULL;
    if (draft)
      g_ptr_array_add(drafts, draft);
  }
  g_ptr_array_sort(drafts, newest_first);
  return drafts;
}

void pxw_draft_discard(const char *id)
{
  g_autoptr(PxwLock) lock = pxw_draft_claim(id);
  if (lock)
    pxw_draft_remove(id);
}

char *pxw_draft_describe_time(const PxwDraft *draft)
{
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(draft->time / G_USEC_PER_SEC);
  return time ? g_date_time_format(time, "%x %R") : g_strdup("");
}
