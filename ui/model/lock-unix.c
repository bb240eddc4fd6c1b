#include "model/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

struct PxwLock {
  int descriptor;
};

PxwLock *pxw_lock_try(const char *path, gboolean create)
{
  int descriptor = g_open(path, O_RDWR | O_CLOEXEC | (create ? O_CREAT : 0), 0600);
  if (descriptor < 0)
    return NULL;
  /* Any other failure is that of a file system without locks, where nobody can hold one. */
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    g_close(descriptor, NULL);
    return NULL;
  }
  PxwLock *lock = g_new(PxwLock, 1);
  lock->descriptor = descriptor;
  return lock;
}

void pxw_lock_free(PxwLock *lock)
{
  g_close(lock->descriptor, NULL);
  g_free(lock);
}
