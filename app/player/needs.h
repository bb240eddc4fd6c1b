/* Finds what some nodes of a graph depend on, so that only the inputs that matter are asked for. */
#pragma once

#include "catalog/graph.h"

/* Adds to a set of top-level names all that they depend on. The new names belong to the graph. */
void pxw_add_needed_names(const PxwGraph *graph, GHashTable *names);
