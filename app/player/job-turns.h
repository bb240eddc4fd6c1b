/* Lets numbered threads use something one after another, in the order of their numbers. */
#pragma once

#include <glib.h>

typedef struct {
  GMutex lock;
  GCond passed;
  guint current;
} PxwTurns;

/* Number 0 is first. */
void pxw_turns_init(PxwTurns *turns);
void pxw_turns_clear(PxwTurns *turns);

/* Waits until all lower numbers have passed. */
void pxw_turns_wait(PxwTurns *turns, guint number);
/* Waits likewise, and lets the next number go. Each must pass; a second time does nothing. */
void pxw_turns_pass(PxwTurns *turns, guint number);
