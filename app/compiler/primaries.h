/* The matrix that takes linear light from one set of primaries to another. */
#pragma once

#include <glib.h>

#include "executor/frame.h"

/* Whether the channels are CIE X, Y and Z, and so no red, green and blue at all. */
gboolean pxw_primaries_are_xyz(const PxwPrimaries *primaries);

/* Fills `matrix` by rows. White stays white, by the Bradford transform, except to and from XYZ.
 * FALSE if there is nothing to convert: the two are all but equal, or one spans no colors. */
gboolean pxw_primaries_find_matrix(const PxwPrimaries *from, const PxwPrimaries *to,
                                   double matrix[9]);
