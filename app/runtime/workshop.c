#include "runtime/workshop.h"

#include "graph/error.h"
#include "runtime/binary.h"
#include "runtime/pocl-cache.h"
#include "runtime/process.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define CHILD_OPTION "--compile-for-device"
#define YIELD_OPTION "--yield"

/* On the child's standard input and output, a message is a Header and then its bytes. */
typedef enum {
  MESSAGE_READY = 0x70787701, /* with the device's name; a number that stray text will not match */
  MESSAGE_RECIPE,
  MESSAGE_BINARY,
  MESSAGE_ERROR,
} MessageKind;

typedef struct {
  guint32 kind, size;
} Header;

struct PxwWorkshop {
  const PxwDeviceInfo *info;
  gboolean yielding;
  GAsyncQueue *idle; /* of GSubprocess */
};

static char *child_path;

static gboolean answer(MessageKind kind, const void *data, gsize size)
{
  Header header = {kind, (guint32)size};
  return fwrite(&header, sizeof header, 1, stdout) == 1 && fwrite(data, 1, size, stdout) == size &&
         fflush(stdout) == 0;
}

static PxwRecipe *read_recipe(void)
{
  Header header;
  if (fread(&header, sizeof header, 1, stdin) != 1 || header.kind != MESSAGE_RECIPE)
    return NULL;
  void *data = g_malloc(header.size);
  g_autoptr(GBytes) bytes = g_bytes_new_take(data, header.size);
  if (fread(data, 1, header.size, stdin) != header.size)
    return NULL;
  return g_variant_ref_sink(g_variant_new_from_bytes(PXW_RECIPE_TYPE, bytes, FALSE));
}

static gboolean serve_one(PxwDevice *device)
{
  g_autoptr(PxwRecipe) recipe = read_recipe();
  if (!recipe)
    return FALSE;
  g_autoptr(GError) error = NULL;
  cl_program program = pxw_recipe_build(recipe, device, &error);
  if (!program)
    return answer(MESSAGE_ERROR, error->message, strlen(error->message));
  g_autoptr(GBytes) binary = pxw_binary_from_program(program);
  clReleaseProgram(program);
  return answer(MESSAGE_BINARY, g_bytes_get_data(binary, NULL), g_bytes_get_size(binary));
}

/* The self-test is the parent's business, and may be what it wants built. */
static PxwDevice *open_untested(const char *device_index)
{
  const GPtrArray *devices = pxw_device_list(NULL);
  guint64 index = 0;
  if (!devices || !g_ascii_string_to_unsigned(device_index, 10, 0, devices->len - 1, &index, NULL))
    return NULL;
  return pxw_device_open(devices->pdata[index], NULL, NULL);
}

static void serve(const char *device_index)
{
  /* Ctrl+C reaches the whole process group. It is for the parent, which then closes the pipes. */
  (void)signal(SIGINT, SIG_IGN);
  pxw_process_use_binary_streams();
  g_autoptr(PxwDevice) device = open_untested(device_index);
  const char *name = device ? pxw_device_get_info(device)->name : NULL;
  gboolean going = name && answer(MESSAGE_READY, name, strlen(name));
  while (going)
    going = serve_one(device);
}

void pxw_workshop_enter(int argc, char **argv)
{
  /* A binary always gets PoCL's general form of a kernel, which is as fast for ours; a second form
   * would double every build. Set here because no other thread is running yet. */
  g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", FALSE);
  /* PoCL sets this as it starts. Only adding a variable can crash a thread that reads another. */
  g_setenv("HWLOC_PLUGINS_PATH", "/dev/null", FALSE);
  pxw_pocl_cache_ensure();
  if (argc >= 3 && g_str_equal(argv[1], CHILD_OPTION)) {
    /* PoCL then removes a program's files with it. The result goes into our own cache. */
    g_setenv("POCL_KERNEL_CACHE", "0", TRUE);
    if (g_strcmp0(argv[3], YIELD_OPTION) == 0)
      pxw_process_lower_priority();
    serve(argv[2]);
    exit(EXIT_SUCCESS);
  }
  const char *other = g_getenv("PIXWELD_COMPILER");
  if (argc > 0)
    child_path = g_find_program_in_path(other ? other : argv[0]);
}

static void dismiss(gpointer child)
{
  g_subprocess_force_exit(child);
  g_subprocess_wait(child, NULL, NULL);
  g_object_unref(child);
}

PxwWorkshop *pxw_workshop_new(const PxwDeviceInfo *info, gboolean yielding)
{
  PxwWorkshop *workshop = g_new(PxwWorkshop, 1);
  *workshop = (PxwWorkshop){info, yielding, g_async_queue_new_full(dismiss)};
  return workshop;
}

void pxw_workshop_free(PxwWorkshop *workshop)
{
  g_async_queue_unref(workshop->idle);
  g_free(workshop);
}

void pxw_workshop_dismiss_idle(PxwWorkshop *workshop)
{
  for (GSubprocess *child; (child = g_async_queue_try_pop(workshop->idle));)
    dismiss(child);
}

static gboolean read_exactly(GSubprocess *child, void *data, gsize size, GCancellable *cancellable)
{
  gsize count = 0;
  return size == 0 || (g_input_stream_read_all(g_subprocess_get_stdout_pipe(child), data, size,
                                               &count, cancellable, NULL) &&
                       count == size);
}

static GBytes *receive(GSubprocess *child, MessageKind *kind, GCancellable *cancellable)
{
  Header header;
  if (!read_exactly(child, &header, sizeof header, cancellable) || header.kind < MESSAGE_READY ||
      header.kind > MESSAGE_ERROR)
    return NULL;
  *kind = header.kind;
  g_autofree void *data = g_malloc(header.size);
  if (!read_exactly(child, data, header.size, cancellable))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&data), header.size);
}

static gboolean send_recipe(GSubprocess *child, PxwRecipe *recipe, GCancellable *cancellable)
{
  GOutputStream *pipe = g_subprocess_get_stdin_pipe(child);
  Header header = {MESSAGE_RECIPE, (guint32)g_variant_get_size(recipe)};
  return g_output_stream_write_all(pipe, &header, sizeof header, NULL, cancellable, NULL) &&
         g_output_stream_write_all(pipe, g_variant_get_data(recipe), header.size, NULL, cancellable,
                                   NULL);
}

static GSubprocess *start_child(const PxwWorkshop *workshop, GCancellable *cancellable)
{
  const PxwDeviceInfo *info = workshop->info;
  g_autofree char *index = g_strdup_printf("%u", info->index);
  GSubprocess *child = g_subprocess_new(
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
          G_SUBPROCESS_FLAGS_STDERR_SILENCE,
      NULL, child_path, CHILD_OPTION, index, workshop->yielding ? YIELD_OPTION : NULL, NULL);
  if (!child)
    return NULL;
  MessageKind kind = MESSAGE_ERROR;
  g_autoptr(GBytes) greeting = receive(child, &kind, cancellable);
  g_autoptr(GBytes) expected = g_bytes_new(info->name, strlen(info->name));
  if (greeting && kind == MESSAGE_READY && g_bytes_equal(greeting, expected))
    return child;
  dismiss(child);
  return NULL;
}

static GSubprocess *take_child(PxwWorkshop *workshop, GCancellable *cancellable)
{
  for (;;) {
    GSubprocess *child = g_async_queue_try_pop(workshop->idle);
    if (!child)
      return start_child(workshop, cancellable);
    if (g_subprocess_get_identifier(child))
      return child;
    dismiss(child); /* it has ended */
  }
}

GBytes *pxw_workshop_build(PxwWorkshop *workshop, PxwRecipe *recipe, GCancellable *cancellable,
                           GError **error)
{
  /* A second context is dear to a GPU, and one build holds up its launches only briefly. A long
   * series of them would make a video stutter. */
  gboolean apart = workshop->info->kind == PXW_DEVICE_CPU || workshop->yielding;
  GSubprocess *child = child_path && apart ? take_child(workshop, cancellable) : NULL;
  if (!child && !g_cancellable_is_cancelled(cancellable))
    return NULL;

  MessageKind kind = MESSAGE_ERROR;
  g_autoptr(GBytes) reply =
      child && send_recipe(child, recipe, cancellable) ? receive(child, &kind, cancellable) : NULL;
  if (!reply) {
    g_clear_pointer(&child, dismiss);
    if (g_cancellable_is_cancelled(cancellable))
      g_set_error_literal(error, PXW_ERROR, PXW_ERROR_CANCELED, _("The build was canceled."));
    else
      g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE,
                  _("The OpenCL compiler of %s crashed or ran out of memory. Try a smaller graph "
                    "or another device."),
                  workshop->info->name);
    return NULL;
  }

  g_async_queue_push(workshop->idle, child);
  if (kind == MESSAGE_BINARY)
    return g_steal_pointer(&reply);
  g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE, "%.*s", (int)g_bytes_get_size(reply),
              (const char *)g_bytes_get_data(reply, NULL));
  return NULL;
}
