/* Sorts a call's arguments into its type's inputs and parameters. Private to this layer. */
#pragma once

#include "catalog/typing.h"

/* Fills the `inputs` and `params` of a node whose type is known, and checks each. */
void pxw_bind_node(PxwNode *node, const PxwNames *names, PxwReporter *reporter);
