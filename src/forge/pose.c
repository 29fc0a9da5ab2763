// Interpolates key poses, and solves two-bone limbs.
#include "forge/pose.h"

float pose_time(const struct clip *clip, uint32_t frame)
{
    uint32_t steps = clip->loops ? clip->frames : clip->frames - 1;
    return mix(clip->start, 1, steps ? (float)frame / (float)steps : 0);
}

// Any index is allowed: a loop repeats, and anything else holds its ends.
static struct key key_at(const struct track *track, bool loops, int index)
{
    int count = (int)track->key_count;
    int laps = floor_int((float)index / (float)count);
    struct key key = track->keys[loops ? index - laps * count : laps < 0 ? 0 : laps > 0 ? count - 1 : index];
    key.time += (float)laps;
    return key;
}

// Flat at a peak or beside a hold, so that a curve never passes its keys: feet stay out of the ground.
static float slope(const struct key *keys, int value)
{
    float before = (keys[1].values[value] - keys[0].values[value]) / greater(keys[1].time - keys[0].time, 1e-4F);
    float after = (keys[2].values[value] - keys[1].values[value]) / greater(keys[2].time - keys[1].time, 1e-4F);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static void add_track(const struct track *track, bool loops, float time, float *sum)
{
    time -= track->delay;
    if (loops)
        time -= floorf(time);
    int next = 0;
    while (next < (int)track->key_count && track->keys[next].time <= time)
        next++;
    struct key keys[4];
    for (int i = 0; i < 4; i++)
        keys[i] = key_at(track, loops, next - 2 + i);
    float span = greater(keys[2].time - keys[1].time, 1e-4F);
    float t = saturate((time - keys[1].time) / span);
    for (int i = 0; i < POSE_VALUES; i++) {
        float eased = mix(keys[1].values[i], keys[2].values[i], t * t * (3 - 2 * t));
        sum[i] += eased + span * t * (1 - t) * (slope(keys, i) * (1 - t) - slope(keys + 1, i) * t);
    }
}

struct placement pose_joint(const struct clip *clip, float time, uint64_t joint)
{
    float sum[POSE_VALUES] = {0};
    for (uint32_t layer = 0; layer < clip->layer_count; layer++)
        for (const struct track *track = clip->layers[layer]; track; track = track->next)
            if (track->joint == joint)
                add_track(track, clip->loops, time, sum);
    float size = greater(1 + sum[6], 0);
    return (struct placement){vec3(sum[0], sum[1], sum[2]), vec3(sum[3], sum[4], sum[5]), vec3(size, size, size)};
}

struct vec3 pose_middle(struct vec3 root, struct vec3 end, struct vec3 bend, float upper, float lower)
{
    float reach = greater(vec3_distance(root, end), 1e-3F);
    if (reach >= upper + lower)
        return vec3_mix(root, end, upper / (upper + lower));
    struct vec3 axis = vec3_unit(vec3_subtract(end, root));
    float along = lesser(greater((reach * reach + upper * upper - lower * lower) / (2 * reach), -upper), upper);
    return vec3_step(vec3_step(root, axis, along), vec3_across(axis, bend), sqrtf(upper * upper - along * along));
}
