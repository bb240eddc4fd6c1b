#include "gst/launch-line.h"

GStrv pxw_launch_line_list_names(void)
{
  const char *program = g_get_prgname();
  g_autofree char *line =
      program && g_str_has_prefix(program, "gst-launch") ? pxw_launch_line_read() : NULL;
  const char *element = line ? strstr(line, "pixweld") : NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GRegex) assignment = g_regex_new("\\s([A-Za-z][\\w-]*)\\s*=", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  g_regex_match(assignment, element ? element : "", 0, &match);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}
