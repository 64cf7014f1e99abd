#pragma once
#include <jansson.h>

// Swift cannot read a message that is an array in a struct.
static inline const char *json_error_text(const json_error_t *error) { return error->text; }
