/* Makes a program speak the user's language. */
#pragma once

/* Sets the locale and finds the translations; call it first in main(). `program` is argv[0], and
 * `build_root` leads from its folder to the top of the build folder: a program that runs from
 * there uses the translations that were built with it. */
void pxw_language_init(const char *program, const char *build_root);
