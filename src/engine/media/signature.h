// Telling what a file really is, whatever its name says.
#ifndef FYRD_ENGINE_MEDIA_SIGNATURE_H
#define FYRD_ENGINE_MEDIA_SIGNATURE_H

#include "engine/core/source.h"

// Writes "'NAME' is a JPEG image, not WANTED; ADVICE", or as much of that as is known. Returns false.
bool signature_refuse(const struct source *source, const char *wanted, const char *advice, fyrd_error *error);

#endif
