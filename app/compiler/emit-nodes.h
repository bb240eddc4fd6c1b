/* Copies the code of node files into a program, and writes the arguments for calling it. */
#pragma once

#include "compiler/writer.h"

/* The program's name for a function of the step's node file. Notes that its code is needed. */
const char *pxw_node_function_name(PxwWriter *writer, const PxwStep *step,
                                   const PxwCDeclaration *function);

/* The C for an argument that is a parameter, a @let or a table; NULL for any other. */
const char *pxw_node_argument(PxwWriter *writer, const PxwStep *step,
                              const PxwCParameter *parameter);
/* The C for an argument of type Here. */
const char *pxw_node_here(PxwWriter *writer, const PxwStep *step, const char *x, const char *y);

/* Adds the files of all the nodes that were called. */
void pxw_write_node_code(PxwWriter *writer, PxwText *out);
