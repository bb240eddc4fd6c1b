#include "runtime/process.h"

#include <fcntl.h>
#include <glib.h>
#include <io.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <windows.h>

void pxw_process_lower_priority(void)
{
  /* New threads do not inherit a thread's priority, only the process's. */
  SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS);
}

void pxw_process_give_way(void)
{
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void pxw_process_trim_memory(void)
{
  (void)_heapmin();
}

void pxw_process_use_binary_streams(void)
{
  (void)_setmode(_fileno(stdin), _O_BINARY);
  (void)_setmode(_fileno(stdout), _O_BINARY);
}

void pxw_process_shield_from_drivers(void (*load)(void))
{
  load();
}

int pxw_process_call_in_c_locale(int (*function)(void *data), void *data)
{
  int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  g_autofree char *before = g_strdup(setlocale(LC_NUMERIC, NULL));
  (void)setlocale(LC_NUMERIC, "C");
  int result = function(data);
  (void)setlocale(LC_NUMERIC, before);
  (void)_configthreadlocale(scope);
  return result;
}
