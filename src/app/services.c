// The table of services, and the calls down it.
#include "app/app.h"
#include "app/audio.h"
#include "app/capture.h"
#include "app/keeping.h"
#include "app/network.h"
#include "app/probing.h"
#include "app/reload.h"
#include "app/spikes.h"
#include "app/theatre.h"
#include "app/watching.h"

// clang-format off
static const struct service *const services[] = {
    &network_service,
    &keeping_service,
    &watching_service,
    &audio_service,
    &theatre_service,
    &capture_service,
    &reload_service,
    &probing_service,
    &spike_service,
    NULL,
};
// clang-format on

#define EACH_WITH(member)                                                                                              \
    for (const struct service *const *service = services; *service; service++)                                         \
        if ((*service)->member)

#define EACH_WITH_IN_REVERSE(member)                                                                                   \
    for (const struct service *const *service = services + COUNT_OF(services) - 1; service > services;)                \
        if ((*--service)->member)

bool services_open(struct app *app, fyrd_error *error)
{
    EACH_WITH(open) {
        if (!(*service)->open(app, error))
            return false;
    }
    return true;
}

void services_close(struct app *app)
{
    EACH_WITH_IN_REVERSE(close) {
        (*service)->close(app);
    }
}

bool services_match_begun(struct app *app, fyrd_error *error)
{
    EACH_WITH(match_begun) {
        if (!(*service)->match_begun(app, error))
            return false;
    }
    return true;
}

void services_match_ending(struct app *app)
{
    EACH_WITH_IN_REVERSE(match_ending) {
        (*service)->match_ending(app);
    }
}

bool services_before_tick(struct app *app)
{
    EACH_WITH(before_tick) {
        if (!(*service)->before_tick(app))
            return false;
    }
    return true;
}

void services_after_tick(struct app *app)
{
    EACH_WITH(after_tick) {
        (*service)->after_tick(app);
    }
}

bool services_before_frame(struct app *app, fyrd_error *error)
{
    EACH_WITH(before_frame) {
        if (!(*service)->before_frame(app, error))
            return false;
    }
    return true;
}

bool services_after_frame(struct app *app, fyrd_error *error)
{
    EACH_WITH(after_frame) {
        if (!(*service)->after_frame(app, error))
            return false;
    }
    return true;
}

bool services_input(struct app *app, const struct input *input)
{
    EACH_WITH(input) {
        if ((*service)->input(app, input))
            return true;
    }
    return false;
}

void services_draw(struct app *app, struct draw_list *list)
{
    EACH_WITH(draw) {
        (*service)->draw(app, list);
    }
}

bool services_finish(struct app *app, fyrd_error *error)
{
    bool finished = true;
    EACH_WITH(finish) {
        finished &= (*service)->finish(app, finished ? error : NULL);
    }
    return finished;
}
