/* Point steps as data: a list that one small loop works through, so that the time to build a
 * kernel depends on how many kinds of node it has and not on how many nodes.
 *
 * Pixels lie in numbered registers, the first of which hold the list's inputs. The step's only
 * table has an entry for each member: its form, the register for its result, the register of each
 * input that is wired, and the values of each setting that is not baked. */
#pragma once

#include "compiler/flow.h"

typedef struct PxwList {
  GPtrArray *forms; /* a PxwStep for each way in which a node is called */
  int n_registers;
  int result; /* the register that holds it in the end */
} PxwList;
