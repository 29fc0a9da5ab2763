// The service that hosts or joins a lockstep match. Until it is asked to, there is no socket.
#ifndef FYRD_APP_NETWORK_H
#define FYRD_APP_NETWORK_H

#include "app/service.h"

extern const struct service network_service;

#endif
