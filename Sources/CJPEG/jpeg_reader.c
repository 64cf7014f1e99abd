#include "jpeg_reader.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

struct reading {
    struct jpeg_error_mgr errors;
    jmp_buf exit;
    struct lamina_jpeg *facts;
    bool has_ended;
};

static void refuse(j_common_ptr decoder, const char *reason) {
    struct reading *reading = (struct reading *)decoder->err;
    snprintf(reading->facts->message, sizeof reading->facts->message, "%s", reason);
    longjmp(reading->exit, 1);
}

static void fail(j_common_ptr decoder) {
    char reason[JMSG_LENGTH_MAX];
    decoder->err->format_message(decoder, reason);
    refuse(decoder, reason);
}

static void note(j_common_ptr decoder, int level) {
    struct reading *reading = (struct reading *)decoder->err;
    if (level >= 0) return;
    if (decoder->err->msg_code == JWRN_JPEG_EOF) reading->has_ended = true;
    if (decoder->err->msg_code == JWRN_HIT_MARKER && reading->has_ended) refuse(decoder, "it ends too soon");
}

/// Each scan of a progressive file takes a pass over all pixels, however few bytes it has.
static void count_scans(j_common_ptr decoder) {
    if (((j_decompress_ptr)decoder)->input_scan_number > 500) refuse(decoder, "it has over 500 scans");
}

bool lamina_read_jpeg(const unsigned char *file, size_t size, struct lamina_jpeg *facts, unsigned divisor,
                      unsigned char *pixels, size_t stride) {
    struct jpeg_decompress_struct decoder = {0};
    struct jpeg_progress_mgr progress = {.progress_monitor = count_scans};
    struct reading reading = {.facts = facts};
    decoder.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = fail;
    reading.errors.emit_message = note;
    if (setjmp(reading.exit)) {
        jpeg_destroy_decompress(&decoder);
        return false;
    }
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, file, size);
    jpeg_read_header(&decoder, TRUE);
    facts->width = decoder.image_width;
    facts->height = decoder.image_height;
    facts->is_ink = decoder.out_color_space == JCS_CMYK;
    if (pixels) {
        if (!facts->is_ink) decoder.out_color_space = JCS_EXT_RGBA;
        decoder.scale_num = 1;
        decoder.scale_denom = divisor;
        jpeg_start_decompress(&decoder);
        while (decoder.output_scanline < decoder.output_height) {
            JSAMPROW row = pixels + decoder.output_scanline * stride;
            jpeg_read_scanlines(&decoder, &row, 1);
        }
    }
    jpeg_destroy_decompress(&decoder);
    return true;
}
