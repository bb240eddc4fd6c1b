/* Turns a filter's images into a request for the engine, and the result back. */
#include "engine/api/failure.h"
#include "engine/api/filter-private.h"
#include "engine/api/image.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DEFAULT_RATE 30.0

/* What one frame reads and writes. */
typedef struct {
  PxwFilter *filter;
  GArray *inputs;    /* of PxwEngineInput, whose pictures it owns */
  GArray *outputs;   /* of PxwEngineOutput: the images, then the filter's readings */
  GPtrArray *images; /* of PxwImage, for the first outputs */
} Order;

static void clear_input(gpointer input)
{
  pxw_picture_unref(((PxwEngineInput *)input)->picture);
}

static Order new_order(PxwFilter *filter)
{
  Order order = {filter, g_array_new(FALSE, FALSE, sizeof(PxwEngineInput)),
                 g_array_new(FALSE, FALSE, sizeof(PxwEngineOutput)), g_ptr_array_new()};
  g_array_set_clear_func(order.inputs, clear_input);
  return order;
}

static void clear_order(Order *order)
{
  g_array_unref(order->inputs);
  g_array_unref(order->outputs);
  g_ptr_array_unref(order->images);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, clear_order)

static gboolean is_raw(const PxwFilter *filter, const char *name)
{
  const PxwNode *node = pxw_graph_find_node(filter->graph, name);
  return node && (node->type->kind == PXW_NODE_INPUT || node->type->kind == PXW_NODE_OUTPUT) &&
         pxw_graph_get_literal(filter->graph, node, "raw")->number != 0;
}

static PxwInlet *get_inlet(PxwFilter *filter, const char *name)
{
  PxwInlet *inlet = g_hash_table_lookup(filter->inlets, name);
  if (!inlet) {
    inlet = g_new0(PxwInlet, 1);
    g_hash_table_insert(filter->inlets, g_strdup(name), inlet);
  }
  return inlet;
}

static PxwPicture *copy_image(PxwFilter *filter, const char *name, const PxwImage *image,
                              GError **error)
{
  PxwInlet *inlet = get_inlet(filter, name);
  PxwFrame shape = pxw_image_get_shape(image, is_raw(filter, name));
  if (!inlet->pool || shape.width != inlet->shape.width || shape.height != inlet->shape.height ||
      !pxw_format_equal(&shape.format, &inlet->shape.format)) {
    g_clear_pointer(&inlet->pool, pxw_frame_pool_unref);
    inlet->pool = pxw_frame_pool_new(&shape.format, shape.width, shape.height);
    inlet->shape = shape;
  }
  PxwPicture *picture = pxw_frame_pool_take(inlet->pool, error);
  if (picture)
    pxw_image_read(image, pxw_picture_get_frame(picture));
  return picture;
}

gboolean pxw_filter_set_input(PxwFilter *filter, const char *name, const PxwImage *image,
                              GError **error)
{
  PXW_REQUIRE(PXW_IS_FILTER(filter) && name != NULL, error);
  g_auto(GStrv) known = pxw_filter_list_inputs(filter);
  if (!g_strv_contains((const char *const *)known, name))
    return pxw_refuse_name(error, name, (const char *const *)known,
                           _("The graph has no input '%s'."), name);
  if (!image) {
    g_hash_table_remove(filter->inlets, name);
    return TRUE;
  }

  PxwPicture *copy =
      pxw_image_check(image, name, TRUE, error) ? copy_image(filter, name, image, error) : NULL;
  if (!copy)
    return pxw_publish_error(error);
  PxwInlet *inlet = get_inlet(filter, name);
  g_clear_pointer(&inlet->kept, pxw_picture_unref);
  inlet->kept = copy;
  return TRUE;
}

static gboolean check_picture_port(PxwFilter *filter, const char *name, GError **error)
{
  const PxwNode *node = pxw_filter_find_node(filter, name, error);
  if (!node)
    return FALSE;
  const char *dot = strchr(name, '.');
  const GArray *ports = node->type->outputs;
  int port = dot ? pxw_node_type_find_output(node->type, dot + 1) : 0;
  if ((!dot && node->type->kind == PXW_NODE_OUTPUT) ||
      ((guint)port < ports->len && !g_array_index(ports, PxwOutput, port).number))
    return TRUE;
  return pxw_refuse(error, _("'%s' gives no picture."), name);
}

gboolean pxw_filter_set_output(PxwFilter *filter, const char *name, const PxwImage *image,
                               GError **error)
{
  PXW_REQUIRE(PXW_IS_FILTER(filter) && name != NULL, error);
  if (!check_picture_port(filter, name, error) ||
      (image && !pxw_image_check(image, name, TRUE, error)))
    return FALSE;
  if (image)
    g_hash_table_insert(filter->outlets, g_strdup(name), g_memdup2(image, sizeof *image));
  else
    g_hash_table_remove(filter->outlets, name);
  return TRUE;
}

gboolean pxw_filter_set_size(PxwFilter *filter, int width, int height, GError **error)
{
  PXW_REQUIRE(PXW_IS_FILTER(filter), error);
  if (!pxw_image_check_size(width, height, error))
    return FALSE;
  filter->width = width;
  filter->height = height;
  return TRUE;
}

void pxw_filter_set_time(PxwFilter *filter, double seconds, gint64 frame)
{
  g_return_if_fail(PXW_IS_FILTER(filter) && isfinite(seconds) && frame < G_MAXINT64);
  filter->seconds = seconds;
  filter->first = filter->frame = frame;
}

void pxw_filter_reset(PxwFilter *filter)
{
  g_return_if_fail(PXW_IS_FILTER(filter));
  pxw_filter_set_time(filter, 0, 0);
  if (filter->engine)
    pxw_engine_forget_past(filter->engine);
}

/* Without `needs_pixels`, the picture has only a size and a format. */
static PxwPicture *borrow_image(PxwFilter *filter, const char *name, const PxwImage *image,
                                gboolean needs_pixels, GError **error)
{
  if (!pxw_image_check(image, name, needs_pixels, error))
    return NULL;
  PxwFrame frame = pxw_image_get_shape(image, is_raw(filter, name));
  if (needs_pixels && !pxw_image_view(image, frame.format.raw, &frame))
    return copy_image(filter, name, image, error);
  return pxw_picture_wrap(&frame, NULL, NULL);
}

/* The picture from pxw_filter_set_input(), or NULL. The input's `raw` may have been set since. */
static PxwPicture *get_kept(PxwFilter *filter, const char *name)
{
  PxwInlet *inlet = get_inlet(filter, name);
  if (!inlet->kept)
    return NULL;
  PxwFrame frame = *pxw_picture_get_frame(inlet->kept);
  if (frame.format.raw != is_raw(filter, name)) {
    frame.format.raw = !frame.format.raw;
    inlet->kept = pxw_picture_wrap(&frame, (GDestroyNotify)pxw_picture_unref, inlet->kept);
  }
  return inlet->kept;
}

static gboolean add_inputs(Order *order, const PxwImage *image, gboolean needs_pixels,
                           GError **error)
{
  PxwFilter *filter = order->filter;
  const PxwNode *main = pxw_graph_get_main_input(filter->graph);
  if (image && !main)
    return pxw_refuse(error, _("The graph has no input node, but was given a picture."));

  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(filter->graph, PXW_NODE_INPUT);
  for (guint i = 0; i < nodes->len; i++) {
    PxwEngineInput input = {((const PxwNode *)nodes->pdata[i])->statement->name};
    PxwPicture *kept = get_kept(filter, input.node);
    if (image && nodes->pdata[i] == main)
      input.picture = borrow_image(filter, input.node, image, needs_pixels, error);
    else if (kept)
      input.picture = pxw_picture_ref(kept);
    else
      continue;
    if (!input.picture)
      return FALSE;
    g_array_append_val(order->inputs, input);
  }
  return TRUE;
}

static const char *find_first_output(const PxwFilter *filter, GError **error)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(filter->graph, PXW_NODE_OUTPUT);
  if (nodes->len > 0)
    return ((const PxwNode *)nodes->pdata[0])->statement->name;
  pxw_refuse(error, _("The graph has no output. Add a line such as 'out = output(NODE)'."));
  return NULL;
}

static void add_image(gpointer name, gpointer image, gpointer data)
{
  Order *order = data;
  PxwEngineOutput output = {name, pxw_image_get_shape(image, is_raw(order->filter, name)).format};
  /* These two describe only what is read. */
  output.format.gray = FALSE;
  output.format.scan = PXW_SCAN_PROGRESSIVE;
  g_array_append_val(order->outputs, output);
  g_ptr_array_add(order->images, image);
}

static gboolean add_outputs(Order *order, const PxwImage *image, GError **error)
{
  PxwFilter *filter = order->filter;
  if (image) {
    const char *name = find_first_output(filter, error);
    if (!name || !pxw_image_check(image, name, TRUE, error))
      return FALSE;
    add_image((gpointer)name, (gpointer)image, order);
  }
  g_hash_table_foreach(filter->outlets, add_image, order);
  for (guint i = 0; i < filter->readings->len; i++) {
    PxwEngineOutput number = {.node = g_array_index(filter->readings, PxwReading, i).node,
                              .format.layout = PXW_LAYOUT_RGBAF};
    g_array_append_val(order->outputs, number);
  }
  return order->outputs->len > 0 ||
         pxw_refuse(error, _("There is no image to write and no number to measure."));
}

static PxwRequest make_request(const Order *order)
{
  const PxwFilter *filter = order->filter;
  return (PxwRequest){
      .graph = filter->graph,
      .inputs = (const PxwEngineInput *)order->inputs->data,
      .n_inputs = order->inputs->len,
      .outputs = (const PxwEngineOutput *)order->outputs->data,
      .n_outputs = order->outputs->len,
      .width = filter->width,
      .height = filter->height,
      .time = filter->seconds + (double)(filter->frame - filter->first) / DEFAULT_RATE,
      .frame = filter->frame,
  };
}

gboolean pxw_filter_get_output_size(PxwFilter *filter, const char *name, const PxwImage *input,
                                    int *width, int *height, GError **error)
{
  PXW_REQUIRE(PXW_IS_FILTER(filter) && width != NULL && height != NULL, error);
  PxwEngineOutput output = {name ? name : find_first_output(filter, error)};
  if (!output.node || !check_picture_port(filter, output.node, error))
    return FALSE;
  g_auto(Order) order = new_order(filter);
  g_array_append_val(order.outputs, output);
  if (!add_inputs(&order, input, FALSE, error))
    return FALSE;

  PxwRequest request = make_request(&order);
  PxwImageInfo info;
  if (!pxw_request_describe(&request, &info, error))
    return pxw_publish_error(error);
  *width = info.width;
  *height = info.height;
  return TRUE;
}

/* Before the frame runs, so that a refusal leaves the delays as they are. */
static gboolean check_sizes(const Order *order, const PxwRequest *request, GError **error)
{
  g_autofree PxwImageInfo *infos = g_new(PxwImageInfo, request->n_outputs);
  if (!pxw_engine_describe(order->filter->engine, request, infos, error))
    return FALSE;
  for (guint i = 0; i < order->images->len; i++) {
    const PxwImage *image = order->images->pdata[i];
    if (image->width != infos[i].width || image->height != infos[i].height)
      return pxw_refuse(error, _("'%s' gives %dx%d pixels, but its image has %dx%d."),
                        request->outputs[i].node, infos[i].width, infos[i].height, image->width,
                        image->height);
  }
  return TRUE;
}

static void deliver(const Order *order, const PxwResult *result)
{
  guint n_images = order->images->len;
  for (guint i = 0; i < n_images; i++)
    pxw_image_write(order->images->pdata[i], pxw_picture_get_frame(result->outputs[i]));
  for (guint i = n_images; i < result->n_outputs; i++) {
    PxwReading *reading = &g_array_index(order->filter->readings, PxwReading, i - n_images);
    reading->value = *(const float *)pxw_picture_get_frame(result->outputs[i])->planes[0];
    reading->measured = TRUE;
  }
}

static gboolean render(const Order *order, GError **error)
{
  PxwEngine *engine = order->filter->engine;
  PxwRequest request = make_request(order);
  g_autoptr(PxwResult) result =
      check_sizes(order, &request, error) ? pxw_engine_render(engine, &request, error) : NULL;
  /* A CPU reads the caller's memory itself. Other devices keep copies, for inputs that stay. */
  if (pxw_device_get_info(pxw_engine_get_device(engine))->kind == PXW_DEVICE_CPU)
    pxw_engine_release_inputs(engine);
  if (result)
    deliver(order, result);
  return result != NULL;
}

gboolean pxw_filter_process(PxwFilter *filter, const PxwImage *input, const PxwImage *output,
                            GError **error)
{
  PXW_REQUIRE(PXW_IS_FILTER(filter), error);
  g_auto(Order) order = new_order(filter);
  if (!add_outputs(&order, output, error) || !add_inputs(&order, input, TRUE, error) ||
      (!filter->engine && !pxw_filter_set_device(filter, NULL, error)) || !render(&order, error))
    return pxw_publish_error(error);
  filter->frame++;
  return TRUE;
}
