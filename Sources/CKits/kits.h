#pragma once
#include <stdint.h>

// Returns the text of the built-in file with this name, which is valid for ever, and stores its length in `count`.
// LaminaKits defines it. The loader knows only this header, so editing a kit does not build the loader again.
const uint8_t *_Nonnull lamina_kit_text(const char *_Nonnull name, long *_Nonnull count);
