#include "compiler/library.h"

#include "compiler/node-code.h"

#include <gio/gio.h>

#define ROOT "/org/pixweld/Pixweld/kernels/"

GResource *pxw_kernels_get_resource(void);

typedef struct {
  const PxwCSource *source;
  const PxwCDeclaration *declaration;
} Entry;

static void load_folder(const char *folder, GHashTable *entries)
{
  GResource *resource = pxw_kernels_get_resource();
  g_auto(GStrv) names = g_resource_enumerate_children(resource, folder, 0, NULL);
  for (guint i = 0; names[i]; i++) {
    if (!g_str_has_suffix(names[i], ".cl"))
      continue;
    g_autofree char *path = g_strconcat(folder, names[i], NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, path, 0, NULL);
    g_autoptr(GError) error = NULL;
    const PxwCSource *source = pxw_c_source_parse(g_bytes_get_data(bytes, NULL), NULL, &error);
    if (!source)
      g_error("%s: %s", path, error->message);
    for (guint k = 0; k < source->declarations->len; k++) {
      Entry entry = {source, &g_array_index(source->declarations, PxwCDeclaration, k)};
      for (guint n = 0; n < entry.declaration->names->len; n++)
        g_hash_table_insert(entries, entry.declaration->names->pdata[n],
                            g_memdup2(&entry, sizeof entry));
    }
  }
}

/* name -> Entry, for the life of the process. */
static GHashTable *get_entries(gboolean gpu_shape)
{
  static GHashTable *shapes[2];
  GHashTable **entries = &shapes[gpu_shape ? 1 : 0];
  if (g_once_init_enter(entries)) {
    GHashTable *loaded = g_hash_table_new(g_str_hash, g_str_equal);
    load_folder(ROOT, loaded);
    load_folder(gpu_shape ? ROOT "gpu/" : ROOT "cpu/", loaded);
    g_once_init_leave(entries, loaded);
  }
  return *entries;
}

gboolean pxw_library_defines(gboolean gpu_shape, const char *name)
{
  return g_hash_table_contains(get_entries(gpu_shape), name);
}

static void write_needs(GHashTable *entries, const PxwCSource *source, guint first, guint end,
                        GHashTable *written, PxwText *out)
{
  for (guint i = first; i < end; i++) {
    const char *name = g_array_index(source->tokens, PxwCToken, i).text;
    const Entry *entry =
        pxw_token_is_reference(source, i) ? g_hash_table_lookup(entries, name) : NULL;
    if (!entry)
      continue;
    /* A variable may share a function's name. */
    const PxwCDeclaration *declaration = entry->declaration;
    gboolean function = declaration->kind == PXW_C_FUNCTION || declaration->kind == PXW_C_PROTOTYPE;
    if ((function && !pxw_token_is_call(source, i)) ||
        !g_hash_table_add(written, (gpointer)declaration))
      continue;
    write_needs(entries, entry->source, declaration->first_token, declaration->end_token, written,
                out);
    pxw_text_verbatim(out, entry->source->text + declaration->start,
                      declaration->end - declaration->start);
    pxw_text_gap(out);
  }
}

void pxw_library_write(gboolean gpu_shape, const char *code, PxwText *out)
{
  /* Users' code is part of it. If that has broken the whole, the driver will say where. */
  g_autoptr(PxwCSource) source = pxw_c_source_parse(code, NULL, NULL);
  if (!source)
    return;
  g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
  write_needs(get_entries(gpu_shape), source, 0, source->tokens->len, written, out);
}
