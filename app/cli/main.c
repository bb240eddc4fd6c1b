/* `pixweld`: hands the command line to a subcommand. */
#include "config.h"

#include "cli/command.h"
#include "cli/terminal.h"
#include "graph/language.h"
#include "graph/suggest.h"
#include "media/still.h"
#include "runtime/workshop.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

typedef struct {
  const char *name;
  int (*run)(int argc, char **argv);
  const char *summary;
} Command;

static const Command commands[] = {
    {"run", pxw_command_run, N_("Apply a graph to pictures, video or a camera")},
    {"explain", pxw_command_explain, N_("Show the kernels that a graph becomes")},
    {"bench", pxw_command_bench, N_("Time a graph's kernels")},
    {"verify", pxw_command_verify,
     N_("Check that fusion and the device do not change the picture")},
    {"join", pxw_command_join, N_("Put the parts of a video together")},
    {"count", pxw_command_count, N_("Print the number of frames in a video")},
    {"export", pxw_command_export,
     N_("Write a graph as standalone C, or bundle it with its files")},
    {"nodes", pxw_command_nodes, N_("List the nodes, or describe one")},
    {"devices", pxw_command_devices, N_("List the OpenCL devices")},
};

static char *make_usage(void)
{
  GString *text = g_string_new(_("Usage: pixweld COMMAND [OPTION…]\n\n"
                                 "Runs image and video graphs as fused OpenCL kernels.\n\n"
                                 "Commands:\n"));
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(text, "  %-10s%s\n", commands[i].name, _(commands[i].summary));
  g_string_append(text, _("\n'pixweld COMMAND --help' lists a command's options, and\n"
                          "'pixweld --version' prints the version.\n"));
  return g_string_free(text, FALSE);
}

static int refuse_command(const char *name)
{
  const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    names[i] = commands[i].name;
  g_autofree char *shown = g_utf8_make_valid(name, -1);
  g_autofree char *hint = g_str_has_suffix(name, ".weld")
                              ? g_strdup(_(" To run a graph, put 'run' before it."))
                              : pxw_suggest(shown, names);
  g_printerr(_("pixweld: There is no command '%s'.%s 'pixweld --help' lists the commands.\n"),
             shown, hint);
  return PXW_EXIT_WRONG;
}

static int run_command(int argc, char **argv)
{
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(argv[0], commands[i].name))
      return commands[i].run(argc, argv);
  return refuse_command(argv[0]);
}

static int dispatch(int argc, char **argv)
{
  g_autofree char *usage = make_usage();
  if (argc < 2) {
    g_printerr("%s", usage);
    return PXW_EXIT_WRONG;
  }
  if (g_str_equal(argv[1], "--version")) {
    g_print("pixweld %s\n", PXW_VERSION);
    return PXW_EXIT_DONE;
  }
  if (!g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
    return run_command(argc - 1, argv + 1);
  if (argc > 2)
    return run_command(2, (char *[]){argv[2], (char[]){"--help"}, NULL});
  g_print("%s", usage);
  return PXW_EXIT_DONE;
}

static void show_notice(const char *notice)
{
  g_printerr("pixweld: %s\n", notice);
}

int main(int argc, char **argv)
{
  pxw_language_init(argv[0], "../..");
  pxw_workshop_enter(argc, argv);
  pxw_still_prepare();
  pxw_terminal_guard();
  pxw_device_set_notice_func(show_notice);

  int status = dispatch(argc, argv);
  if (status == PXW_EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
    g_printerr(_("pixweld: Could not write to standard output: %s\n"), g_strerror(errno));
    return PXW_EXIT_FAILED;
  }
  return status;
}
