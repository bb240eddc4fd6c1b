#include "media/report.h"

#include <glib/gi18n-lib.h>

void pxw_notify(const PxwNotifier *notifier, const char *format, ...)
{
  if (!notifier->func)
    return;

  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  notifier->func(message, notifier->data);
}

gboolean pxw_fail_file(GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PXW_ERROR, PXW_ERROR_FILE, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean pxw_fail_usage(GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PXW_ERROR, PXW_ERROR_USAGE, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean pxw_fail_errno(GError **error, int number)
{
  return pxw_fail_file(error, "%s.", g_strerror(number));
}

static gboolean fail_canceled(GError **error)
{
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_CANCELED, _("Interrupted."));
  return FALSE;
}

gboolean pxw_fail_with_cause(GError **error, const GError *cause)
{
  if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return fail_canceled(error);
  return pxw_fail_file(error, "%s", cause->message);
}

static gboolean is_canceled(GError **error)
{
  return error && g_error_matches(*error, PXW_ERROR, PXW_ERROR_CANCELED);
}

gboolean pxw_blame_source(GError **error, const char *name)
{
  if (!is_canceled(error))
    g_prefix_error(error, _("Cannot read '%s': "), name);
  return FALSE;
}

gboolean pxw_blame_target(GError **error, const char *name)
{
  if (!is_canceled(error))
    g_prefix_error(error, _("Cannot write '%s': "), name);
  return FALSE;
}

gboolean pxw_check_canceled(GCancellable *cancellable, GError **error)
{
  return !g_cancellable_is_cancelled(cancellable) || fail_canceled(error);
}
