/* PoCL offers no device when it cannot write its cache, as in a container without a home. */
#pragma once

/* In that case, gives it a temporary folder until the process ends. Call before any OpenCL call. */
void pxw_pocl_cache_ensure(void);
