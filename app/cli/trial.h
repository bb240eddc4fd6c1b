/* A graph whose inputs and outputs all have one format, and its inputs one size: what `explain`,
 * `bench` and `verify` work on. It opens no source or target. */
#pragma once

#include "cli/command.h"
#include "runtime/device.h"

/* Start from all zeros. */
typedef struct {
  PxwGraphOptions options;
  char *format_name;

  PxwFormat format;
  gboolean format_given; /* and not the default */
  PxwGraph *graph;
  GStrv inputs, outputs; /* node names; `measure` nodes count as outputs */
  PxwDevice *device;
} PxwTrial;

void pxw_trial_clear(PxwTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwTrial, pxw_trial_clear)

/* The --format option, for a command's entries. */
GOptionEntry pxw_trial_format_entry(PxwTrial *trial);
/* Parses the command line, reads the graph and opens the device. */
gboolean pxw_trial_open(PxwTrial *trial, const char *summary, const GOptionEntry *entries, int argc,
                        char **argv, GError **error);

/* `pictures`, or floats if that output is a `measure` node. */
PxwFormat pxw_trial_get_output_format(const PxwTrial *trial, guint output, PxwFormat pictures);

/* Both say which device, size and format the results are for. */
void pxw_trial_print_heading(const PxwTrial *trial, guint n_kernels);
void pxw_trial_add_json(const PxwTrial *trial, JsonBuilder *builder);
