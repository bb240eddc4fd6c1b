#include "cli/verify-compare.h"

#include "cli/verify-nudge.h"
#include "cli/verify-pixels.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Beyond one code of an integer format. */
#define PLAIN_TOLERANCE 1e-4
#define NUDGE_ROUNDS 16
/* A pixel may be off by this many times what a nudge does to it. */
#define NUDGE_MARGIN 2
/* Each node that is looked at costs a build, so a long graph is first searched in strides. */
#define MAX_STRIDES 32

typedef struct {
  int x, y;
  double distance;
} Suspect;

void pxw_difference_clear(PxwDifference *difference)
{
  g_clear_pointer(&difference->node, g_free);
}

static double sample_distance(double a, double b)
{
  if (!isfinite(a) || !isfinite(b))
    return isfinite(a) != isfinite(b);
  return fabs(a - b) / fmax(1, fmax(fabs(a), fabs(b)));
}

static double pixel_distance(const PxwFrame *first, const PxwFrame *second, int x, int y)
{
  PxwSamples a = pxw_frame_read(first, x, y), b = pxw_frame_read(second, x, y);
  double weight = fmin(1, fmax(fabs(a.alpha), fabs(b.alpha)));
  double distance = sample_distance(a.alpha, b.alpha);
  for (gsize i = 0; i < G_N_ELEMENTS(a.color); i++)
    distance = fmax(distance, weight * sample_distance(a.color[i], b.color[i]));
  return distance;
}

static double tolerance_of(const PxwFrame *frame)
{
  return PLAIN_TOLERANCE + pxw_format_get_step(&frame->format);
}

static const PxwFrame *frame_of(const PxwResult *result, guint output)
{
  return pxw_picture_get_frame(result->outputs[output]);
}

static GArray *list_suspects(const PxwFrame *tried, const PxwFrame *reference, double *largest)
{
  g_assert(tried->width == reference->width && tried->height == reference->height);
  GArray *suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
  double tolerance = tolerance_of(reference);
  for (int y = 0; y < reference->height; y++)
    for (int x = 0; x < reference->width; x++) {
      Suspect suspect = {x, y, pixel_distance(tried, reference, x, y)};
      *largest = fmax(*largest, suspect.distance);
      if (suspect.distance > tolerance)
        g_array_append_val(suspects, suspect);
    }
  return suspects;
}

static void drop_explained(GArray *suspects, const PxwFrame *nudged, const PxwFrame *reference)
{
  for (guint i = suspects->len; i-- > 0;) {
    const Suspect *suspect = &g_array_index(suspects, Suspect, i);
    double moved = pixel_distance(nudged, reference, suspect->x, suspect->y);
    if (suspect->distance <= tolerance_of(reference) + NUDGE_MARGIN * moved)
      g_array_remove_index_fast(suspects, i);
  }
}

static void convict(PxwDifference *difference, const char *node, const GArray *suspects)
{
  g_free(difference->node);
  difference->node = g_strdup(node);
  difference->wrong = suspects->len;
  difference->worst = difference->right = difference->bottom = 0;
  difference->left = difference->top = G_MAXINT;
  for (guint i = 0; i < suspects->len; i++) {
    const Suspect *suspect = &g_array_index(suspects, Suspect, i);
    difference->left = MIN(difference->left, suspect->x);
    difference->top = MIN(difference->top, suspect->y);
    difference->right = MAX(difference->right, suspect->x);
    difference->bottom = MAX(difference->bottom, suspect->y);
    if (suspect->distance > difference->worst) {
      difference->worst = suspect->distance;
      difference->x = suspect->x;
      difference->y = suspect->y;
    }
  }
}

static PxwResult *render(PxwWay way, const PxwRequest *request, GError **error)
{
  pxw_engine_set_mode(way.engine, way.mode);
  return pxw_engine_render(way.engine, request, error);
}

static gboolean compare_outputs(PxwWay tried, PxwWay reference, const PxwRequest *request,
                                PxwDifference *difference, GError **error)
{
  g_autoptr(PxwResult) got = render(tried, request, error);
  g_autoptr(PxwResult) wanted = got ? render(reference, request, error) : NULL;
  if (!wanted)
    return FALSE;

  /* Unfused, the nudged graph needs only one more program. */
  pxw_engine_set_mode(reference.engine, PXW_ENGINE_UNFUSED);
  for (guint i = 0; i < request->n_outputs && !difference->node; i++) {
    g_autoptr(GArray) suspects =
        list_suspects(frame_of(got, i), frame_of(wanted, i), &difference->largest);
    guint n_suspects = suspects->len;
    for (guint round = 0; round < NUDGE_ROUNDS && suspects->len > 0; round++) {
      g_autoptr(PxwResult) nudged = pxw_render_nudged(reference.engine, request, round, error);
      if (!nudged)
        return FALSE;
      drop_explained(suspects, frame_of(nudged, i), frame_of(wanted, i));
    }
    difference->magnified += n_suspects - suspects->len;
    if (suspects->len > 0)
      convict(difference, request->outputs[i].node, suspects);
  }
  return TRUE;
}

/* "NODE" or "NODE.PORT" for each picture that `output` depends on, in graph order. */
static GPtrArray *list_pictures_before(const PxwGraph *graph, const char *output)
{
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(needed, (gpointer)output);
  pxw_graph_add_needed_names(graph, needed);

  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  const GPtrArray *nodes = pxw_graph_get_scope(graph)->ordered;
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    const char *name = node->statement->name;
    if (!node->type || node->type->kind == PXW_NODE_OUTPUT || !g_hash_table_contains(needed, name))
      continue;
    for (guint k = 0; k < node->type->outputs->len; k++) {
      const PxwOutput *port = &g_array_index(node->type->outputs, PxwOutput, k);
      if (!port->number)
        g_ptr_array_add(names, k == 0 ? g_strdup(name) : g_strconcat(name, ".", port->name, NULL));
    }
  }
  return names;
}

/* Moves the blame from an output to the first node before it that differs, if one does. Each is
 * drawn as the only output, so that the work before it fuses much as it did. */
static gboolean trace_back(PxwWay tried, PxwWay reference, const PxwRequest *request,
                           PxwDifference *difference, GError **error)
{
  g_autoptr(GPtrArray) names = list_pictures_before(request->graph, difference->node);
  PxwEngineOutput output = {.format = {.layout = PXW_LAYOUT_RGBAF}};
  PxwRequest partial = *request;
  partial.outputs = &output;
  partial.n_outputs = 1;

  guint first = 0, end = names->len;
  while (first < end) {
    guint at = first + (end - first - 1) / MAX_STRIDES;
    output.node = names->pdata[at];
    PxwDifference found = {0};
    if (!compare_outputs(tried, reference, &partial, &found, error))
      return FALSE;
    if (!found.node) {
      first = at + 1;
      continue;
    }
    end = at;
    found.largest = fmax(found.largest, difference->largest);
    found.magnified = difference->magnified;
    pxw_difference_clear(difference);
    *difference = found;
  }
  return TRUE;
}

gboolean pxw_compare_ways(PxwWay tried, PxwWay reference, const PxwRequest *request,
                          PxwDifference *difference, GError **error)
{
  return compare_outputs(tried, reference, request, difference, error) &&
         (!difference->node || trace_back(tried, reference, request, difference, error));
}

char *pxw_difference_describe(const PxwDifference *difference)
{
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE,
                  "The first node that differs is '%s': %lu pixel in columns %d to %d and rows %d "
                  "to %d, by up to %.3g at (%d, %d).",
                  "The first node that differs is '%s': %lu pixels in columns %d to %d and rows %d "
                  "to %d, by up to %.3g at (%d, %d).",
                  difference->wrong),
      difference->node, (gulong)difference->wrong, difference->left, difference->right,
      difference->top, difference->bottom, difference->worst, difference->x, difference->y);
}
