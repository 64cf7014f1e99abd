#pragma once
#include <stddef.h>

/// A JPEG of RGBA pixels, made quickly and without their alpha, for the caller to free. Null on failure.
unsigned char *lamina_write_jpeg(const unsigned char *pixels, unsigned width, unsigned height, size_t stride, int quality,
                                 unsigned long *size);
