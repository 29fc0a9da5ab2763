// --spike: a trace of the frames round each slow one.
#ifndef FYRD_APP_SPIKES_H
#define FYRD_APP_SPIKES_H

#include "app/service.h"

enum {
    SPIKE_FRAMES = 30,      // before the slow one, and after it
    SPIKE_EVENTS = 1 << 18, // in one trace
    SPIKE_REST_SECONDS = 2, // between traces
    MOST_SPIKE_TRACES = 20, // in one run
};

extern const struct service spike_service;

#endif
