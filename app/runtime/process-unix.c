#include "runtime/process.h"

#include <locale.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define NICEST 19

void pxw_process_lower_priority(void)
{
  (void)setpriority(PRIO_PROCESS, 0, NICEST);
}

void pxw_process_trim_memory(void)
{
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

int pxw_process_call_in_c_locale(int (*function)(void *data), void *data)
{
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  locale_t before = uselocale(plain);
  int result = function(data);
  uselocale(before);
  if (plain)
    freelocale(plain);
  return result;
}
