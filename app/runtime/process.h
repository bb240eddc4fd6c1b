/* The process's share of the machine, which each platform sets in its own way. */
#pragma once

/* From now on, this thread and those that it starts get only the time that others leave. */
void pxw_process_lower_priority(void);
/* Hands memory that has been freed back to the system. */
void pxw_process_trim_memory(void);
