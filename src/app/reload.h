// The service behind --watch: when a file that the match was made from is saved, it makes the match again.
#ifndef FYRD_APP_RELOAD_H
#define FYRD_APP_RELOAD_H

#include "app/service.h"

extern const struct service reload_service;

// Why the files as they are now could not be used, or NULL.
const char *reload_fault(const struct app *app);

#endif
