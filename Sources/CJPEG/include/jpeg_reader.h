#pragma once
#include <stdbool.h>
#include <stddef.h>

struct lamina_jpeg {
    unsigned width;
    unsigned height;
    /// Whether its pixels are cyan, magenta, yellow and black.
    bool is_ink;
    /// On failure, libjpeg's words.
    char message[200];
};

/// Reads a JPEG's size and, unless `pixels` is null, its pixels at one `divisor`th of that size: RGBA or inks, `stride`
/// bytes a row. What libjpeg only warns of is passed over, unless the file ends before the picture does.
///
/// This is C because libjpeg reports errors by longjmp. TurboJPEG, which does not, refuses unusual sampling.
bool lamina_read_jpeg(const unsigned char *file, size_t size, struct lamina_jpeg *facts, unsigned divisor,
                      unsigned char *pixels, size_t stride);
