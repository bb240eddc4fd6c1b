#include "fusion/kernel-links.h"

/* For each node that is in no kernel, the wire that it would pass on. */
static GHashTable *find_passing_wires(const PxwKernelMap *map, const GArray *wires)
{
  GHashTable *passing = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = wires->len; i-- > 0;) {
    PxwWire *wire = &g_array_index(wires, PxwWire, i);
    if (!wire->to->number && !pxw_kernel_map_find_regions(map, wire->to->node))
      g_hash_table_insert(passing, wire->to->node, wire);
  }
  return passing;
}

static void add_run(GArray *links, const PxwKernelMap *map, GHashTable *passing,
                    const PxwWire *last)
{
  const PxwWire *first = last, *before;
  guint length = 1; /* bounded, as the canvas can show a cycle */
  for (; length <= g_hash_table_size(passing) &&
         (before = g_hash_table_lookup(passing, first->from->node));
       length++)
    first = before;
  if (!pxw_kernel_map_find_regions(map, first->from->node))
    return;

  PxwLink link = {last, first->from->node, last->to->node};
  link.cut = pxw_kernel_map_find_cut(map, link.from, link.to);
  link.joins = link.cut < 0;
  while (length-- > 0) {
    g_array_append_val(links, link);
    link.wire = g_hash_table_lookup(passing, link.wire->from->node);
    link.cut = -1;
  }
}

GArray *pxw_links_list(const PxwKernelMap *map, const GArray *wires)
{
  GArray *links = g_array_sized_new(FALSE, FALSE, sizeof(PxwLink), wires->len);
  g_autoptr(GHashTable) passing = find_passing_wires(map, wires);
  for (guint i = 0; i < wires->len; i++) {
    const PxwWire *wire = &g_array_index(wires, PxwWire, i);
    if (pxw_kernel_map_find_regions(map, wire->to->node))
      add_run(links, map, passing, wire);
  }
  return links;
}
