/* The subcommands of `pixweld`, and what they share. */
#pragma once

#include "catalog/graph.h"

#include <json-glib/json-glib.h>

enum {
  PXW_EXIT_DONE = 0,
  PXW_EXIT_FAILED = 1, /* a file or device */
  PXW_EXIT_WRONG = 2,  /* the command or graph */
  PXW_EXIT_INTERRUPTED = 130,
};

/* Each gets its own name as argv[0] and returns the exit status. */
int pxw_command_run(int argc, char **argv);
int pxw_command_explain(int argc, char **argv);
int pxw_command_bench(int argc, char **argv);
int pxw_command_verify(int argc, char **argv);
int pxw_command_join(int argc, char **argv);
int pxw_command_count(int argc, char **argv);
int pxw_command_export(int argc, char **argv);
int pxw_command_nodes(int argc, char **argv);
int pxw_command_devices(int argc, char **argv);

/* The options of every command that names a graph. Start from all zeros. */
typedef struct {
  GStrv sets;   /* --set */
  char *device; /* --device, for pxw_device_open_choice(); NULL for the default */
  gboolean trust, no_fuse, json;
  int width, height; /* --size; 0 when it is not given */
} PxwGraphOptions;

void pxw_graph_options_clear(PxwGraphOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwGraphOptions, pxw_graph_options_clear)

typedef struct {
  const char *arguments;          /* for --help, translated: "GRAPH" */
  const char *summary;            /* translated */
  const GOptionEntry *entries;    /* the command's own, marked with N_(); may be NULL */
  PxwGraphOptions *graph_options; /* if set, the command takes these too */
  int max_operands;               /* -1 for any number */
} PxwCommandSyntax;

/* Parses the options, answering --help itself, and leaves the operands in argv[1] onward. With
 * `graph_options`, argv[1] is required and is the graph. */
gboolean pxw_cli_parse(const PxwCommandSyntax *syntax, int *argc, char ***argv, GError **error);

/* Reads a graph, applies --set and checks it. Call pxw_cli_check_trust() before running it. */
PxwGraph *pxw_cli_read_graph(const char *path, const PxwGraphOptions *options, GError **error);
/* Unless --trust is given, refuses what needs trust. `overridden` (NULL-terminated, or NULL) names
 * the inputs and outputs whose written source or target will not be used. */
gboolean pxw_cli_check_trust(const PxwGraph *graph, const PxwGraphOptions *options,
                             const char *const *overridden, GError **error);

/* Advice on the speed of the user's own nodes in a graph, a translated sentence or two each. */
GStrv pxw_cli_list_hints(const PxwGraph *graph);

/* Prints the error on standard error and returns its exit status. */
int pxw_cli_fail(const GError *error);
/* Prints the builder's document on standard output. */
void pxw_cli_print_json(JsonBuilder *builder);
/* Each adds a member to the builder's open object. NULL, NaN and infinity become null. */
void pxw_json_add_string(JsonBuilder *builder, const char *name, const char *value);
void pxw_json_add_int(JsonBuilder *builder, const char *name, gint64 value);
void pxw_json_add_double(JsonBuilder *builder, const char *name, double value);
void pxw_json_add_boolean(JsonBuilder *builder, const char *name, gboolean value);
void pxw_json_add_strings(JsonBuilder *builder, const char *name, char *const *values);
void pxw_json_begin_array(JsonBuilder *builder, const char *name);
