// An empty folder for a test's settings, saves and replays.
#ifndef FYRD_TESTS_SUPPORT_HOME_H
#define FYRD_TESTS_SUPPORT_HOME_H

struct home {
    char folder[64];
    char file[256]; // the last that home_path or home_write named
};

struct home home_make(void);
void home_remove(const struct home *home);
const char *home_path(struct home *home, const char *name);
const char *home_write(struct home *home, const char *name, const char *text);

#endif
