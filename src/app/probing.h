// The profiler and the inspector on the screen.
#ifndef FYRD_APP_PROBING_H
#define FYRD_APP_PROBING_H

#include "app/service.h"
#include "game/probe/inspector.h"
#include "game/probe/profiler_panel.h"

// Of one match, in its arena.
struct probing {
    struct labels labels;
    struct profiler_panel profiler;
    struct inspector inspector;
    fyrd_usage sprites, quads, widgets; // of the draw list
    uint64_t allocations;               // the count after the frame before
};

extern const struct service probing_service;

#endif
