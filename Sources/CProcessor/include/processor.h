#pragma once
#include <stdbool.h>

/// Whether this processor and its operating system can run code built for Haswell.
bool lamina_has_avx2(void);
