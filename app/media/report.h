/* How sources and sinks tell the user of failures, and of what they changed or left out. */
#pragma once

#include <gio/gio.h>

#include "graph/error.h"

/* Receives translated sentences, on any thread. All zeros discards them. */
typedef struct {
  void (*func)(const char *message, gpointer data);
  gpointer data;
} PxwNotifier;

void pxw_notify(const PxwNotifier *notifier, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These set a PXW_ERROR and return FALSE. */
gboolean pxw_fail_file(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean pxw_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean pxw_fail_errno(GError **error, int number);
gboolean pxw_fail_with_cause(GError **error, const GError *cause);

/* These put the name of what was read or written before a cause, and return FALSE. They leave alone
 * an `error` that is unset or PXW_ERROR_CANCELED. */
gboolean pxw_blame_source(GError **error, const char *name);
gboolean pxw_blame_target(GError **error, const char *name);

/* FALSE, with PXW_ERROR_CANCELED, once `cancellable` is canceled. */
gboolean pxw_check_canceled(GCancellable *cancellable, GError **error);
