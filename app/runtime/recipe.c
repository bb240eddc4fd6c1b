#include "runtime/recipe.h"

#include "graph/error.h"
#include "runtime/pocl-cache.h"

#include <glib/gi18n-lib.h>

/* An idle kernel may still read its numbers. */
#define IDLE_BUFFER_SIZE 65536

static GVariant *describe_launch(const PxwPlanLaunch *launch)
{
  g_autofree char *letters = g_malloc0(launch->n_arguments + 1);
  for (int i = 0; i < launch->n_arguments; i++) {
    PxwArgumentKind kind = launch->arguments[i].kind;
    letters[i] = kind == PXW_ARGUMENT_PLANE || kind == PXW_ARGUMENT_BUFFER ? 'p' : 'i';
  }
  return g_variant_new("(siis)", launch->entry, launch->group_size[0], launch->group_size[1],
                       letters);
}

PxwRecipe *pxw_recipe_new(const char *source, const PxwPlanLaunch *const *launches,
                          guint n_launches)
{
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE("a(siis)"));
  for (guint i = 0; i < n_launches; i++)
    g_variant_builder_add_value(&list, describe_launch(launches[i]));
  return g_variant_ref_sink(g_variant_new("(^aya(siis))", source, &list));
}

GPtrArray *pxw_recipes_from_plan(const PxwPlan *plan)
{
  GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
  g_autofree const PxwPlanLaunch **launches = g_new(const PxwPlanLaunch *, plan->n_launches);
  for (int program = 0; program < plan->n_programs; program++) {
    guint count = 0;
    for (int i = 0; i < plan->n_launches; i++)
      if (plan->launches[i].program == program)
        launches[count++] = &plan->launches[i];
    g_ptr_array_add(recipes, pxw_recipe_new(plan->programs[program], launches, count));
  }
  return recipes;
}

const char *pxw_recipe_get_source(PxwRecipe *recipe)
{
  const char *source = NULL;
  g_variant_get_child(recipe, 0, "^&ay", &source);
  return source;
}

static void set_build_error(cl_program program, const PxwDeviceInfo *info, GError **error)
{
  size_t size = 0;
  clGetProgramBuildInfo(program, info->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  g_autofree char *raw = g_malloc0(size + 1);
  clGetProgramBuildInfo(program, info->id, CL_PROGRAM_BUILD_LOG, size, raw, NULL);
  g_autofree char *log = g_utf8_make_valid(raw, -1);
  if (*g_strstrip(log))
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE,
                _("The OpenCL compiler of %s refused a kernel. It said:\n%s"), info->name, log);
  else
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE,
                _("The OpenCL compiler of %s failed and gave no reason. Check that memory and disk "
                  "space are free, or try another device."),
                info->name);
}

static gboolean compile(cl_program program, const PxwDeviceInfo *info, GError **error)
{
  g_autofree char *options = pxw_pocl_cache_make_options(info);
  cl_int status = clBuildProgram(program, 1, &info->id, options, NULL, NULL);
  if (status != CL_BUILD_PROGRAM_FAILURE)
    return pxw_cl_check(status, "clBuildProgram", error);
  set_build_error(program, info, error);
  return FALSE;
}

static cl_int launch_idle(PxwDevice *device, cl_program program, GVariant *launch,
                          cl_command_queue queue, cl_mem buffer)
{
  const char *entry = NULL, *letters = NULL;
  int across = 0, down = 0;
  g_variant_get(launch, "(&sii&s)", &entry, &across, &down, &letters);

  const cl_int zero = 0;
  const size_t group[] = {across, down};
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(program, entry, &status);
  for (cl_uint i = 0; status == CL_SUCCESS && letters[i]; i++)
    status = letters[i] == 'p' ? clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer)
                               : clSetKernelArg(kernel, i, sizeof zero, &zero);
  /* One whose group is too large will be replaced; see pxw_device_admit_plan(). */
  if (status == CL_SUCCESS && group[0] * group[1] <= pxw_device_get_group_limit(device, kernel))
    status = clEnqueueNDRangeKernel(queue, kernel, 2, NULL, group, group, 0, NULL, NULL);
  if (status == CL_SUCCESS)
    status = clFinish(queue);
  if (kernel)
    clReleaseKernel(kernel);
  return status;
}

static gboolean warm_up(cl_program program, PxwRecipe *recipe, PxwDevice *device, GError **error)
{
  cl_command_queue queue = pxw_device_create_queue(device, error);
  if (!queue)
    return FALSE;
  char zeros[IDLE_BUFFER_SIZE] = {0};
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(pxw_device_get_context(device), CL_MEM_COPY_HOST_PTR, sizeof zeros,
                                 zeros, &status);

  g_autoptr(GVariant) launches = g_variant_get_child_value(recipe, 1);
  for (gsize i = 0; status == CL_SUCCESS && i < g_variant_n_children(launches); i++) {
    g_autoptr(GVariant) launch = g_variant_get_child_value(launches, i);
    status = launch_idle(device, program, launch, queue, buffer);
  }
  if (buffer)
    clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  return pxw_cl_check(status, "clEnqueueNDRangeKernel", error);
}

cl_program pxw_recipe_build(PxwRecipe *recipe, PxwDevice *device, GError **error)
{
  const char *source = pxw_recipe_get_source(recipe);
  cl_int status = CL_SUCCESS;
  cl_program program =
      clCreateProgramWithSource(pxw_device_get_context(device), 1, &source, NULL, &status);
  if (!pxw_cl_check(status, "clCreateProgramWithSource", error))
    return NULL;
  if (compile(program, pxw_device_get_info(device), error) &&
      warm_up(program, recipe, device, error))
    return program;
  clReleaseProgram(program);
  return NULL;
}
