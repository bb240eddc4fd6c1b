/* Preloaded by tests, it reports a variable that is added to the environment once there are
 * threads. That moves the list, which can crash another thread that is reading it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/single_threaded.h>

int setenv(const char *name, const char *value, int replace)
{
  int (*next)(const char *, const char *, int) = dlsym(RTLD_NEXT, "setenv");
  if (!__libc_single_threaded && !getenv(name))
    (void)fprintf(stderr, "%s added %s late\n", program_invocation_short_name, name);
  return next(name, value, replace);
}
