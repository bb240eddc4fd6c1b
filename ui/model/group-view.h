/* A group's body as a document of its own, so that every widget and command works on it as it is.
 *
 * The group's arguments stand there as `input`s and `param`s, and what it returns as `output`s. */
#pragma once

#include "catalog/graph.h"

/* `group` is one of the groups in the text of `file`. */
PxwDocument *pxw_group_view_open(const PxwGraph *file, const PxwStatement *group);
/* The file with all that was done to such a view. */
PxwDocument *pxw_group_view_commit(const PxwGraph *file, const PxwStatement *group,
                                   const PxwDocument *edited);
