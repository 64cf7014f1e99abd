#pragma once
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <freetype/tttables.h>
#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
