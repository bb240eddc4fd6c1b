#include "fusion/kernel-map.h"

struct PxwKernelMap {
  const GPtrArray *kernels;
  GPtrArray *regions;
  GPtrArray *by_kernel; /* of PxwRegion */
  GHashTable *by_node;  /* name -> GPtrArray of PxwRegion */
};

static void free_region(gpointer data)
{
  PxwRegion *region = data;
  g_array_unref(region->kernels);
  g_free(region);
}

static PxwRegion *find_region(const PxwKernelMap *self, char **nodes)
{
  const GPtrArray *regions = nodes[0] ? pxw_kernel_map_find_regions(self, nodes[0]) : NULL;
  for (guint i = 0; regions && i < regions->len; i++) {
    PxwRegion *region = regions->pdata[i];
    if (g_strv_equal((const char *const *)region->nodes, (const char *const *)nodes))
      return region;
  }
  return NULL;
}

static PxwRegion *add_region(PxwKernelMap *self, char **nodes)
{
  PxwRegion *region = g_new(PxwRegion, 1);
  *region = (PxwRegion){self->regions->len, g_array_new(FALSE, FALSE, sizeof(guint)), nodes};
  g_ptr_array_add(self->regions, region);

  gulong taken = 0; /* a bit for each level */
  for (char **node = nodes; *node; node++) {
    GPtrArray *others = g_hash_table_lookup(self->by_node, *node);
    if (!others)
      g_hash_table_insert(self->by_node, *node, others = g_ptr_array_new());
    for (guint i = 0; i < others->len; i++)
      taken |= 1UL << MIN(((const PxwRegion *)others->pdata[i])->level, 30);
    g_ptr_array_add(others, region);
  }
  region->level = g_bit_nth_lsf(~taken, -1);
  return region;
}

static void choose_anchor(const PxwKernelMap *self, PxwRegion *region)
{
  const GPtrArray *fewest = NULL;
  for (char **node = region->nodes; *node; node++) {
    const GPtrArray *regions = pxw_kernel_map_find_regions(self, *node);
    if (!fewest || regions->len < fewest->len) {
      fewest = regions;
      region->anchor = *node;
    }
  }
  for (guint i = 0; fewest && fewest->pdata[i] != region; i++)
    region->tier += g_str_equal(((const PxwRegion *)fewest->pdata[i])->anchor, region->anchor);
}

PxwKernelMap *pxw_kernel_map_new(const GPtrArray *kernels)
{
  PxwKernelMap *self = g_new(PxwKernelMap, 1);
  *self = (PxwKernelMap){
      kernels, g_ptr_array_new_with_free_func(free_region), g_ptr_array_new(),
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref)};
  for (guint i = 0; i < pxw_kernel_map_count(self); i++) {
    char **nodes = pxw_kernel_map_get_kernel(self, i)->nodes;
    PxwRegion *region = find_region(self, nodes);
    if (!region)
      region = add_region(self, nodes);
    g_array_append_val(region->kernels, i);
    g_ptr_array_add(self->by_kernel, region);
  }
  for (guint i = 0; i < self->regions->len; i++)
    choose_anchor(self, self->regions->pdata[i]);
  return self;
}

void pxw_kernel_map_free(PxwKernelMap *self)
{
  g_hash_table_unref(self->by_node);
  g_ptr_array_unref(self->by_kernel);
  g_ptr_array_unref(self->regions);
  g_free(self);
}

guint pxw_kernel_map_count(const PxwKernelMap *self)
{
  return self->kernels ? self->kernels->len : 0;
}

const PxwKernelInfo *pxw_kernel_map_get_kernel(const PxwKernelMap *self, guint kernel)
{
  return kernel < pxw_kernel_map_count(self) ? self->kernels->pdata[kernel] : NULL;
}

const PxwRegion *pxw_kernel_map_get_region(const PxwKernelMap *self, guint kernel)
{
  return kernel < self->by_kernel->len ? self->by_kernel->pdata[kernel] : NULL;
}

const GPtrArray *pxw_kernel_map_get_regions(const PxwKernelMap *self)
{
  return self->regions;
}

const GPtrArray *pxw_kernel_map_find_regions(const PxwKernelMap *self, const char *node)
{
  return g_hash_table_lookup(self->by_node, node);
}

int pxw_kernel_map_find_cut(const PxwKernelMap *self, const char *from, const char *to)
{
  const GPtrArray *regions = pxw_kernel_map_find_regions(self, from);
  for (guint i = 0; regions && i < regions->len; i++) {
    const GArray *kernels = ((const PxwRegion *)regions->pdata[i])->kernels;
    for (guint k = 0; k < kernels->len; k++) {
      guint index = g_array_index(kernels, guint, k);
      const PxwKernelInfo *kernel = pxw_kernel_map_get_kernel(self, index);
      if (g_strv_contains((const char *const *)kernel->stores, from) &&
          g_strv_contains((const char *const *)kernel->readers, to))
        return (int)index;
    }
  }
  return -1;
}

char *pxw_region_format_numbers(const PxwRegion *region)
{
  GString *text = g_string_new(NULL);
  const guint *kernels = &g_array_index(region->kernels, guint, 0);
  for (guint first = 0, last = 0; first < region->kernels->len; first = ++last) {
    while (last + 1 < region->kernels->len && kernels[last + 1] == kernels[last] + 1)
      last++;
    g_string_append_printf(text, "%s%u", first ? ", " : "", kernels[first] + 1);
    if (last > first)
      g_string_append_printf(text, "–%u", kernels[last] + 1);
  }
  return g_string_free(text, FALSE);
}
