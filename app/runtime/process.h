/* The process's share of the machine, its streams and its locale, which each platform sets in its
 * own way. */
#pragma once

/* From now on, this thread and those that it starts get only the time that others leave. */
void pxw_process_lower_priority(void);
/* This thread, and on Linux those that it starts, get a smaller share than the process's others,
 * on systems whose threads have priorities of their own. */
void pxw_process_give_way(void);
/* Hands memory that has been freed back to the system. */
void pxw_process_trim_memory(void);
/* From now on, stdin and stdout carry bytes as they are. */
void pxw_process_use_binary_streams(void);
/* Calls `load`, which starts the OpenCL drivers, and undoes what they did to the signal handlers
 * and the environment. PoCL's handler of SIGFPE stays, as kernels may divide by zero. */
void pxw_process_shield_from_drivers(void (*load)(void));
/* Returns function(data), during which this thread alone prints numbers with a point. */
int pxw_process_call_in_c_locale(int (*function)(void *data), void *data);
