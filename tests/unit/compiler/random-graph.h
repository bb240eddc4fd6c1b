/* Graphs and pixel formats drawn at random from the catalog, so that new nodes join by themselves.
 */
#pragma once

#include "catalog/graph.h"
#include "executor/frame.h"

/* A graph with the inputs "in0", "in1", ... and one or more outputs. Successive seeds take turns
 * through the catalog, so a short run of them holds every node. */
PxwGraph *draw_graph(guint32 seed);
PxwFormat draw_format(GRand *random, gboolean for_input);
char *describe_format(const PxwFormat *format);
