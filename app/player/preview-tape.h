/* Draws moments of a preview into a target, as a job would: with an engine of its own, at full size
 * and in the target's format. Made, used and freed on one thread. */
#pragma once

#include "player/preview-moment.h"

typedef struct PxwTape PxwTape;

/* Takes its size, rate and colors from the `first` moment, which it does not write.
 * `device` is as for pxw_device_open_choice(). */
PxwTape *pxw_tape_open(const char *target, const char *device, const PxwMoment *first,
                       GError **error);
void pxw_tape_free(PxwTape *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwTape, pxw_tape_free)

/* Moments keep their distance in time, but a pause or a seek between two leaves no gap. */
gboolean pxw_tape_write(PxwTape *self, const PxwMoment *moment, GError **error);
/* Seconds written. */
double pxw_tape_get_length(const PxwTape *self);
/* Completes the file, if anything was written; also after a failed write. */
gboolean pxw_tape_finish(PxwTape *self, GError **error);

/* Writes one moment to the picture file at `path`, with an engine of the caller's. */
gboolean pxw_tape_save_frame(PxwEngine *engine, const PxwMoment *moment, const char *path,
                             GError **error);
