/* Memory that is freed all at once, for the many small things that a compilation makes. */
#pragma once

#include <glib.h>

typedef struct PxwArena PxwArena;

PxwArena *pxw_arena_new(void);
void pxw_arena_free(PxwArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwArena, pxw_arena_free)

/* Hands `data` to the arena and returns it. */
gpointer pxw_arena_keep(PxwArena *arena, gpointer data, GDestroyNotify destroy);

/* Zeroed. */
#define pxw_arena_alloc(arena, Type, count)                                                        \
  ((Type *)pxw_arena_keep(arena, g_new0(Type, count), g_free))

const char *pxw_arena_printf(PxwArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* NULL for NULL. */
char *pxw_arena_strdup(PxwArena *arena, const char *text);
GPtrArray *pxw_arena_pointers(PxwArena *arena);
GArray *pxw_arena_array(PxwArena *arena, guint element_size);
/* Keyed by address, or by string. */
GHashTable *pxw_arena_table(PxwArena *arena);
GHashTable *pxw_arena_dictionary(PxwArena *arena);
