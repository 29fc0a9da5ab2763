// A steward's stocks during one thought.
#include "game/ai/purse.h"

enum { SECONDS_A_RESOURCE = 3 }; // roughly, for one worker, with its walking

struct purse purse_open(const struct player *player, uint32_t gatherers)
{
    struct purse purse = {.income = (int64_t)max_u32(gatherers, 1) * OUTLOOK_SECONDS / SECONDS_A_RESOURCE};
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        purse.balance[resource] = purse.left[resource] = player->stock[resource];
    return purse;
}

bool purse_covers(const struct purse *purse, const struct price *price, int32_t times)
{
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        if ((int64_t)price->of[resource] * times > purse->left[resource])
            return false;
    return true;
}

bool purse_claim(struct purse *purse, const struct price *price)
{
    bool is_covered = purse_covers(purse, price, 1);
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        int32_t taken = min_i32(price->of[resource], purse->left[resource]);
        purse->left[resource] -= taken;
        purse->lacking[resource] = min_i32(MOST_STOCK, purse->lacking[resource] + price->of[resource] - taken);
    }
    return is_covered;
}

static int64_t need_after(const struct purse *purse, const struct price *price, int64_t sixteenths)
{
    int64_t need = 0;
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        int64_t balance = purse->balance[resource] - price->of[resource] * sixteenths / 16;
        need += balance < 0 ? -balance : 0;
    }
    return need;
}

void purse_expect(struct purse *purse, const struct price *price, int64_t times)
{
    int64_t fitting = 0;
    for (int64_t high = times * 16; fitting < high;) {
        int64_t middle = (fitting + high + 1) / 2;
        if (need_after(purse, price, middle) <= purse->income)
            fitting = middle;
        else
            high = middle - 1;
    }
    for (uint32_t resource = 0; resource < RESOURCE_COUNT; resource++)
        purse->balance[resource] -= price->of[resource] * fitting / 16;
}
