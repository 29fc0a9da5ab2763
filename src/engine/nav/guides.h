// Guides, the pages that hold their legs, and the lanes in which they wait to be searched.
#ifndef FYRD_ENGINE_NAV_GUIDES_H
#define FYRD_ENGINE_NAV_GUIDES_H

#include "engine/nav/cell_search.h"
#include "engine/nav/jumps.h"

// A straight, open stretch between two tiles' centres. A route is a list of them. A field has one for each cell that it
// covers, which starts in that cell and ends in a cell nearer to the guide's end.
struct leg {
    struct spot from, to;
    uint32_t remaining; // from `to` to the end
};

enum { NO_LEG = -1 }; // as `from.x`

// A route's legs by number, or a field's by cell id. Guides, and pages, are counted from 1, so that 0 is none.
struct page {
    uint32_t guide;
    uint32_t number; // of its first leg, over SHELF_SIZE
    uint32_t next_in_bucket, next_of_guide;
    uint32_t version;  // A field's page is good while its chunk has this version.
    uint32_t revision; // The guide's, when it was written.
    struct leg legs[SHELF_SIZE];
};

// All guides draw on one store, and find their pages by hashing, so that each holds only what it covers.
struct pages {
    struct page *items;
    uint32_t *buckets;
    uint32_t capacity, used, first_free, bucket_shift;
    uint32_t hand; // The page whose guide was last evicted.
};

struct guide {
    struct nav_mover mover;
    uint16_t generation;
    bool alive, is_field, waiting;
    bool has_end, is_shared;
    uint8_t losses; // How often a member has strayed from its route.
    uint8_t lane;
    fixed front; // How broad its crowd is round a corner, where there is room. 0 for a few.
    struct vec goal;
    struct nav_tile from, end;
    struct nav_box wanted; // What the next search must reach.
    uint32_t revision;     // Counts its searches.
    uint32_t version;      // The mesh's, when the guide was last known to be sound.
    uint32_t leg_count;    // Of a route.
    uint32_t first_page;
    uint32_t previous, next; // In its lane; `next` also joins the free slots.
};

// Routes and fields wait apart and share the budget, so that neither a great field nor a flood of routes holds up the
// other kind.
enum { LANE_ROUTES, LANE_FIELDS, LANE_COUNT };

enum { MOST_DOUBLINGS = 24 }; // of a search's share, one for each restart

struct lane {
    uint32_t first, last;
    bool searching;    // for the first guide
    uint32_t restarts; // How often edits have spoiled that search.
};

struct guides {
    struct guide *slots;
    uint32_t capacity, slots_used, first_free;
    uint32_t unchecked, next_to_check; // After an edit, every slot is looked at once.
    uint64_t *extended; // A bit a slot. They are queued by slot, so that the order of the calls does not matter.
    bool any_extended;
    struct pages pages;
    struct lane lanes[LANE_COUNT];
    struct jump_search jump_search;
    struct cell_search cell_search;
    uint32_t cells_owed;  // Wanted cells that the field being searched has yet to settle.
    uint32_t closing_key; // Once there are none, it goes on up to this key.
    struct spot *corners; // Room to smooth a route in.
    struct nav_counters counters;
};

bool guides_init(struct guides *guides, fyrd_arena *arena, uint32_t max_guides, uint32_t max_cells,
                 const struct jumps *jumps);

enum { SLOT_BITS = 16, SLOT_MASK = (1 << SLOT_BITS) - 1 };

static inline nav_guide guides_handle(const struct guides *guides, uint32_t slot)
{
    return (uint32_t)guides->slots[slot].generation << SLOT_BITS | slot;
}

// The slot of a living guide, or 0.
static inline uint32_t guides_find(const struct guides *guides, nav_guide handle)
{
    uint32_t slot = handle & SLOT_MASK;
    if (slot == 0 || slot > guides->slots_used)
        return 0;
    return guides->slots[slot].alive && guides->slots[slot].generation == handle >> SLOT_BITS ? slot : 0;
}

void guides_enqueue(struct guides *guides, uint32_t slot);
void guides_dequeue(struct guides *guides, uint32_t slot);

// Pages (pages.c) ----------------------------------------------------------------------------------------------------

bool pages_init(struct pages *pages, fyrd_arena *arena, uint32_t capacity, uint32_t max_guides);

static inline uint32_t pages_bucket(const struct pages *pages, uint32_t slot, uint32_t number)
{
    return (slot * 0x9E3779B1U + number) * 0x85EBCA6BU >> pages->bucket_shift;
}

static inline struct page *pages_find(const struct pages *pages, uint32_t slot, uint32_t number)
{
    uint32_t at = pages->buckets[pages_bucket(pages, slot, number)];
    while (at && (pages->items[at].guide != slot || pages->items[at].number != number))
        at = pages->items[at].next_in_bucket;
    return at ? &pages->items[at] : NULL;
}

// The guide's page for its present revision, with no legs if it is new. When the store is full, other guides lose
// their pages in turn; their members then find themselves lost, and have them searched again.
struct page *pages_take(struct guides *guides, uint32_t slot, uint32_t number);

// Frees the pages that the guide's present revision did not write.
void pages_drop_old(struct guides *guides, uint32_t slot);

// Frees them all, in a new revision.
void pages_drop_all(struct guides *guides, uint32_t slot);

// Legs (route.c, field.c) --------------------------------------------------------------------------------------------

// Makes the guide a straight line from `from` to its end.
void route_write_line(struct guides *guides, uint32_t slot, struct nav_tile from);

// Makes it the route that the jump search, from its end, has found. Returns the cost in nodes.
uint32_t route_write(struct nav *nav, uint32_t slot);

// Gives a cell that the cell search has settled its leg in the guide's field. Returns the cost in nodes.
uint32_t field_write(struct nav *nav, uint32_t slot, const struct visit *visit);

static inline const struct leg *route_leg(const struct guides *guides, uint32_t slot, uint32_t number)
{
    if (number >= guides->slots[slot].leg_count)
        return NULL;
    return &pages_find(&guides->pages, slot, number >> SHELF_BITS)->legs[number % SHELF_SIZE];
}

// The leg of the cell that holds a tile, which must be open. NULL if the field does not cover it.
static inline const struct leg *field_leg(const struct guides *guides, const struct mesh *mesh, uint32_t slot,
                                          struct spot tile)
{
    uint32_t cell = mesh_cell_at(mesh, tile.x, tile.y);
    const struct page *page = pages_find(&guides->pages, slot, cell >> SHELF_BITS);
    if (!page || page->version != mesh->chunks[mesh_chunk_at(mesh, tile.x, tile.y)].version)
        return NULL;
    const struct leg *leg = &page->legs[cell % SHELF_SIZE];
    return leg->from.x == NO_LEG ? NULL : leg;
}

#endif
