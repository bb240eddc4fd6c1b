/* Matches the arguments of a node's C functions with its tags. Private to this layer. */
#pragma once

#include "catalog/header.h"

/* Gives the header's type its inputs and parameters, and checks the expressions in its tags. */
void pxw_c_signature_read(PxwHeader *header);
