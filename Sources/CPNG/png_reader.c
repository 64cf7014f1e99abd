#include "png_reader.h"

#include <stdio.h>
#include <string.h>

struct reading {
    const unsigned char *next;
    size_t left;
    char *message;
    size_t message_size;
};

static void read_bytes(png_structp png, png_bytep target, size_t count) {
    struct reading *reading = png_get_io_ptr(png);
    if (count > reading->left) png_error(png, "it ends too soon");
    memcpy(target, reading->next, count);
    reading->next += count;
    reading->left -= count;
}

static void fail(png_structp png, png_const_charp text) {
    struct reading *reading = png_get_error_ptr(png);
    snprintf(reading->message, reading->message_size, "%s", text);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp text) {
    (void)png;
    (void)text;
}

bool lamina_read_png(const unsigned char *file, size_t size, unsigned *width, unsigned *height, unsigned char *pixels,
                     size_t stride, char *message, size_t message_size) {
    struct reading reading = {file, size, message, message_size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, fail, ignore);
    png_infop info = png_create_info_struct(png);
    if (!info || setjmp(png_jmpbuf(png))) {
        png_destroy_read_struct(&png, &info, NULL);
        return false;
    }
    png_set_read_fn(png, &reading, read_bytes);
    png_read_info(png, info);
    *width = png_get_image_width(png, info);
    *height = png_get_image_height(png, info);
    if (pixels) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        while (passes-- > 0) {
            for (unsigned y = 0; y < *height; y++) png_read_row(png, pixels + y * stride, NULL);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    return true;
}
