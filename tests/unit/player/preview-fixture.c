#include "preview-fixture.h"

#include "media/still.h"

#include <glib/gstdio.h>
#include <math.h>

#define WIDTH 64
#define HEIGHT 48
#define HANG_SECONDS 180

int preview_fixture_clip_luma(int frame)
{
  return 40 + 15 * frame;
}

int preview_fixture_clip_level(int frame)
{
  return (int)lround((preview_fixture_clip_luma(frame) - 16) * 255.0 / 219);
}

static void append_bytes(GString *file, int value, int count)
{
  for (int i = 0; i < count; i++)
    g_string_append_c(file, (char)value);
}

static void save(const PreviewFixture *f, const char *name, const GString *file)
{
  g_autofree char *path = g_build_filename(f->folder, name, NULL);
  g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
}

static void write_files(const PreviewFixture *f)
{
  g_autoptr(GString) file = g_string_new(NULL);
  g_string_printf(file, "YUV4MPEG2 W%d H%d F%d:1 Ip A2:1 C420\n", WIDTH, HEIGHT, CLIP_RATE);
  for (int frame = 0; frame < CLIP_FRAMES; frame++) {
    g_string_append(file, "FRAME\n");
    append_bytes(file, preview_fixture_clip_luma(frame), WIDTH * HEIGHT);
    append_bytes(file, 128, WIDTH * HEIGHT / 2);
  }
  save(f, "clip.y4m", file);

  g_string_printf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
  append_bytes(file, STILL_LEVEL, WIDTH * HEIGHT * 3);
  save(f, "still.ppm", file);
}

static void on_picture(PxwDisplayImage *image, gpointer data)
{
  PreviewFixture *f = data;
  g_assert_true(g_main_context_is_owner(NULL));
  g_clear_pointer(&f->image, pxw_display_image_unref);
  f->image = pxw_display_image_ref(image);
  f->n_pictures++;
}

static void on_status(const PxwPreviewStatus *status, gpointer data)
{
  PreviewFixture *f = data;
  f->n_rewinds += status->frame < f->status.frame;
  f->status = *status;
}

static void on_compiled(PxwCompiled *compiled, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_pointer(&f->compiled, pxw_compiled_unref);
  f->compiled = pxw_compiled_ref(compiled);
}

static void on_error(const GError *error, gpointer data)
{
  PreviewFixture *f = data;
  g_test_message("Error: %s", error ? error->message : "none");
  g_clear_error(&f->error);
  f->error = error ? g_error_copy(error) : NULL;
}

static void on_recorded(const GError *error, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_error(&f->recording_error);
  f->recording_error = error ? g_error_copy(error) : NULL;
  f->n_recordings++;
}

static void on_second_picture(PxwPixels *pixels, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_pointer(&f->second, pxw_pixels_unref);
  f->second = pixels ? pxw_pixels_ref(pixels) : NULL;
}

static void on_scope(PxwPixels *pixels, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_pointer(&f->scope, pxw_pixels_unref);
  f->scope = pixels ? pxw_pixels_ref(pixels) : NULL;
}

static void on_probe(PxwProbe *probe, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_pointer(&f->probe, pxw_probe_unref);
  f->probe = probe ? pxw_probe_ref(probe) : NULL;
}

static void on_thumbnails(GHashTable *thumbnails, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_pointer(&f->thumbnails, g_hash_table_unref);
  f->thumbnails = thumbnails ? g_hash_table_ref(thumbnails) : NULL;
}

static void on_snapshot(const char *path, const GError *error, gpointer data)
{
  PreviewFixture *f = data;
  g_clear_error(&f->snapshot_error);
  f->snapshot_error = error ? g_error_copy(error) : NULL;
  f->n_snapshots++;
}

static gboolean on_hang(gpointer data)
{
  g_error("The preview never reached the state that the test waits for");
  return G_SOURCE_REMOVE;
}

void preview_fixture_set_up(PreviewFixture *f, gconstpointer data)
{
  static const PxwPreviewCallbacks callbacks = {
      .picture = on_picture,
      .status = on_status,
      .compiled = on_compiled,
      .error = on_error,
      .recorded = on_recorded,
      .second_picture = on_second_picture,
      .scope = on_scope,
      .probe = on_probe,
      .thumbnails = on_thumbnails,
      .snapshot = on_snapshot,
  };
  /* As the programs do, so that no thread adds a variable while another reads one. */
  g_setenv("HWLOC_PLUGINS_PATH", "/dev/null", FALSE);
  pxw_still_prepare();
  f->folder = g_dir_make_tmp("pixweld-preview-XXXXXX", NULL);
  write_files(f);
  f->preview = pxw_preview_new(NULL, &callbacks, f);
  f->deadline = g_timeout_add_seconds(HANG_SECONDS, on_hang, NULL);
}

void preview_fixture_tear_down(PreviewFixture *f, gconstpointer data)
{
  pxw_preview_free(f->preview);
  g_source_remove(f->deadline);
  g_clear_pointer(&f->graph, pxw_graph_unref);
  g_clear_pointer(&f->image, pxw_display_image_unref);
  g_clear_pointer(&f->compiled, pxw_compiled_unref);
  g_clear_error(&f->error);
  g_clear_error(&f->recording_error);
  g_clear_pointer(&f->second, pxw_pixels_unref);
  g_clear_pointer(&f->scope, pxw_pixels_unref);
  g_clear_pointer(&f->probe, pxw_probe_unref);
  g_clear_pointer(&f->thumbnails, g_hash_table_unref);
  g_clear_error(&f->snapshot_error);

  g_autoptr(GDir) files = g_dir_open(f->folder, 0, NULL);
  for (const char *name = g_dir_read_name(files); name; name = g_dir_read_name(files)) {
    g_autofree char *path = g_build_filename(f->folder, name, NULL);
    g_remove(path);
  }
  g_rmdir(f->folder);
  g_free(f->folder);
}

void preview_fixture_load(PreviewFixture *f, const char *statements)
{
  g_autofree char *text = g_strconcat("pixweld 1\n", statements, "\n", NULL);
  g_autofree char *path = g_build_filename(f->folder, "look.weld", NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, path);
  g_clear_pointer(&f->graph, pxw_graph_unref);
  f->graph = pxw_graph_new(document);
  pxw_preview_set_graph(f->preview, f->graph);
}

int preview_fixture_get_level(const PreviewFixture *f)
{
  return f->image ? f->image->pixels[0] : -1;
}

void preview_fixture_add_test(const char *path, void (*test)(PreviewFixture *, gconstpointer))
{
  g_test_add(path, PreviewFixture, NULL, preview_fixture_set_up, test, preview_fixture_tear_down);
}
