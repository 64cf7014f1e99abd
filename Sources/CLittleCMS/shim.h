#pragma once
#include <lcms2.h>

// lcms2.h builds these with macros that Swift cannot import.
static const cmsUInt32Number lamina_rgba_format = TYPE_RGBA_8;
static const cmsUInt32Number lamina_ink_format = TYPE_CMYK_8_REV;
/// Grey, and three bytes to pass over.
static const cmsUInt32Number lamina_grey_format = TYPE_GRAY_8 | EXTRA_SH(3);
