/* Writes the arithmetic between a measurement and a parameter, which must run on the device. */
#pragma once

#include "compiler/writer.h"

/* Declares in set_up() what it takes to have the term, and returns its variable. */
const char *pxw_write_measured(PxwWriter *writer, PxwTerm term);
