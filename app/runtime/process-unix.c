#include "runtime/process.h"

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
