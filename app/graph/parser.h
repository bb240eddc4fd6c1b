/* Reads a whole .weld text, recovering after each faulty statement. Private to this layer. */
#pragma once

#include "graph/document.h"

/* Gives the top-level statements (PxwStatement) and the problems (PxwProblem), in file order. */
void pxw_parse(const char *text, GPtrArray **statements, GPtrArray **problems);
