#include "media/exr-file.h"

/* The default prints them; the results say enough. */
static void drop_message(exr_const_context_t context, exr_result_t code, const char *message)
{
}

gboolean pxw_exr_check(PxwExrFile *file, exr_result_t result)
{
  if (result != EXR_ERR_SUCCESS)
    file->cause = exr_get_default_error_message(result);
  return result == EXR_ERR_SUCCESS;
}

static exr_context_initializer_t get_settings(void)
{
  exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
  settings.error_handler_fn = drop_message;
  return settings;
}

gboolean pxw_exr_open(PxwExrFile *file, const char *path)
{
  exr_context_initializer_t settings = get_settings();
  return pxw_exr_check(file, exr_start_read(&file->context, path, &settings));
}

gboolean pxw_exr_create(PxwExrFile *file, const char *path)
{
  exr_context_initializer_t settings = get_settings();
  return pxw_exr_check(file,
                       exr_start_write(&file->context, path, EXR_WRITE_FILE_DIRECTLY, &settings));
}

void pxw_exr_close(PxwExrFile *file)
{
  if (file->context)
    exr_finish(&file->context);
}
