#pragma once
#include <png.h>
#include <stdbool.h>
#include <zlib.h>

/// Reads a PNG's size and, unless `pixels` is null, its pixels as 8-bit RGBA with straight alpha, `stride` bytes a row.
/// On failure it leaves libpng's words in `message`.
///
/// This is C because libpng reports errors by longjmp. Its simplified reader, which does not, garbles interlaced
/// 16-bit files in Debian 12.
bool lamina_read_png(const unsigned char *file, size_t size, unsigned *width, unsigned *height, unsigned char *pixels,
                     size_t stride, char *message, size_t message_size);
