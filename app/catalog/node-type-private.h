/* Making node types. Private to this layer. */
#pragma once

#include "catalog/node-type.h"

/* A type with no ports yet. */
PxwNodeType *pxw_node_type_new(const char *name, const char *origin);
void pxw_node_type_add_output(PxwNodeType *type, const char *name);
void pxw_param_clear(PxwParam *param);
/* The names of its inputs, then of its parameters. Free the array. */
GPtrArray *pxw_node_type_list_arguments(const PxwNodeType *type);
