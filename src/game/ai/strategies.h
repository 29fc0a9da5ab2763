// The computer's strategies: the decisions of strategies.txt, in a script of their own whose words cannot see through
// the fog. docs/computer.md has the format.
#ifndef FYRD_GAME_AI_STRATEGIES_H
#define FYRD_GAME_AI_STRATEGIES_H

#include "game/sim/setup.h"

struct thought;

// The words that a parameter takes. Those past the rules' own name what a mod has removed.
enum glossary { GLOSSARY_TYPE, GLOSSARY_TECHNOLOGY, GLOSSARY_PEOPLE, GLOSSARY_COUNT };

struct strategies {
    fyrd_script *script;
    struct thought *thought; // while one is being followed
};

// A word parameter with no `words` has an enum glossary for its `word_count`.
extern const fyrd_script_primitive_def strategy_words[];
extern const uint32_t strategy_word_count;

// Reads and compiles them in the reader's arena. Returns NULL after reporting why.
struct strategies *strategies_read(struct data_reader *reader, const struct data_sources *sources,
                                   const struct rules *rules);

// Reads them only to report their mistakes, unless the rules that they speak of have their own.
void strategies_check(struct data_reader *reader, const struct data_sources *sources);

// Carries out the steward's strategy once, having chosen another if it has none that is available.
void strategies_follow(struct strategies *strategies, struct thought *thought);

#endif
