#include "compiler/arena.h"

typedef struct {
  gpointer data;
  GDestroyNotify destroy;
} Kept;

struct PxwArena {
  GArray *kept;
};

PxwArena *pxw_arena_new(void)
{
  PxwArena *arena = g_new0(PxwArena, 1);
  arena->kept = g_array_new(FALSE, FALSE, sizeof(Kept));
  return arena;
}

void pxw_arena_free(PxwArena *arena)
{
  for (guint i = 0; i < arena->kept->len; i++) {
    const Kept *kept = &g_array_index(arena->kept, Kept, i);
    kept->destroy(kept->data);
  }
  g_array_unref(arena->kept);
  g_free(arena);
}

gpointer pxw_arena_keep(PxwArena *arena, gpointer data, GDestroyNotify destroy)
{
  Kept kept = {data, destroy};
  g_array_append_val(arena->kept, kept);
  return data;
}

const char *pxw_arena_printf(PxwArena *arena, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return pxw_arena_keep(arena, text, g_free);
}

char *pxw_arena_strdup(PxwArena *arena, const char *text)
{
  return pxw_arena_keep(arena, g_strdup(text), g_free);
}

GPtrArray *pxw_arena_pointers(PxwArena *arena)
{
  return pxw_arena_keep(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GArray *pxw_arena_array(PxwArena *arena, guint element_size)
{
  return pxw_arena_keep(arena, g_array_new(FALSE, TRUE, element_size),
                        (GDestroyNotify)g_array_unref);
}

GHashTable *pxw_arena_table(PxwArena *arena)
{
  return pxw_arena_keep(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

GHashTable *pxw_arena_dictionary(PxwArena *arena)
{
  return pxw_arena_keep(arena, g_hash_table_new(g_str_hash, g_str_equal),
                        (GDestroyNotify)g_hash_table_unref);
}
