/* Turns a driver's complaint about a program into one about the user's own code. */
#pragma once

#include "catalog/graph.h"

/* The file name that a program gives, in a #line, to its copy of a user's node. It depends on the
 * code alone, so moving a node or a file builds nothing anew. The copy has the original's lines,
 * and PXW_BLAME_END follows it. */
char *pxw_blame_label(const PxwNodeType *type);
#define PXW_BLAME_END "#line 1 \"generated\""

/* If `log` has an error and `program`, compiled from `graph`, has code of the user's: a message
 * that starts with their FILE:LINE:COLUMN and uses their names. Else NULL. */
char *pxw_blame(const PxwGraph *graph, const char *program, const char *log);
