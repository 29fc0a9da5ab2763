// The pools that ENet runs on.
#ifndef FYRD_GAME_NET_UDP_MEMORY_H
#define FYRD_GAME_NET_UDP_MEMORY_H

#include <fyrd/memory.h>

// The first to attach starts ENet with pools from `heap`, and the last to detach ends it.
bool udp_memory_attach(fyrd_heap *heap, fyrd_error *error);
void udp_memory_detach(void);

#endif
