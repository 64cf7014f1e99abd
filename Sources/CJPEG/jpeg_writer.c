#include "jpeg_writer.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

static void fail(j_common_ptr encoder) { longjmp(*(jmp_buf *)encoder->client_data, 1); }

unsigned char *lamina_write_jpeg(const unsigned char *pixels, unsigned width, unsigned height, size_t stride, int quality,
                                 unsigned long *size) {
    jmp_buf exit;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors), .client_data = &exit};
    unsigned char *file = NULL;
    errors.error_exit = fail;
    if (setjmp(exit)) {
        jpeg_destroy_compress(&encoder);
        return NULL;
    }
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &file, size);
    encoder.image_width = width;
    encoder.image_height = height;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    encoder.dct_method = JDCT_IFAST;
    jpeg_start_compress(&encoder, TRUE);
    while (encoder.next_scanline < height) {
        JSAMPROW row = (JSAMPROW)pixels + encoder.next_scanline * stride;
        jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    return file;
}
