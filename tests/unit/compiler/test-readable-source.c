/* The source that people read, with their own names in it, is OpenCL C that builds. */
#include "devices.h"
#include "support.h"

/* Keywords, types, macros, built-in functions, and the generated code's own names. */
static const char *const names[] = {"float", "x",      "y",           "kernel",
                                    "M_PI",  "global", "local",       "half",
                                    "uint4", "if",     "rgba",        "Pixel",
                                    "gain",  "min",    "width",       "params",
                                    "tile",  "i",      "NAN",         "_",
                                    "__a",   "INLINE", "here",        "get_local_id",
                                    "tap",   "signed", "FLT_MAX",     "left",
                                    "image", "main",   "sampler_t",   "CLK_LOCAL_MEM_FENCE",
                                    "x_2",   "NULL",   "inline",      "vload4",
                                    "asm",   "linux",  "cl_khr_fp64", "image2d_t",
                                    "pipe",  "typeof", "sizeof",      "INFINITY"};

static char *make_statements(void)
{
  GString *text = g_string_new(NULL);
  const char *before = "src";
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    const char *type = i == 3 ? "sobel" : i == 9 ? "gaussian_blur" : i % 4 ? "clamp" : "gain";
    g_string_append_printf(text, "%s = %s(%s)\n", names[i], type, before);
    before = names[i];
  }
  g_string_append_printf(text, "void = output(%s)", before);
  return g_string_free(text, FALSE);
}

static void test_awkward_names(gconstpointer shape)
{
  PxwDevice *device = pxw_engine_get_device(get_engine(((const PxwTarget *)shape)->gpu_shape));
  PxwTarget target = pxw_device_get_target(device);
  g_autofree char *statements = make_statements();
  g_autoptr(PxwCompiled) compiled =
      compile(statements, (Setting){&target, .listing = PXW_LISTING_READABLE});
  for (guint i = 0; i < count_kernels(compiled); i++) {
    g_autoptr(GError) error = NULL;
    cl_program program = pxw_device_build(device, get_kernel(compiled, i)->source, &error);
    g_assert_no_error(error);
    clReleaseProgram(program);
  }
}

int main(int argc, char **argv)
{
  init_device_test(&argc, &argv);
  add_for_both_targets("/readable-source/awkward-names", test_awkward_names);
  return finish_device_test();
}
