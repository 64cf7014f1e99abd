#pragma once
// Pango comes first, so that the headers of cairo and GLib belong to one module.
#include "../CPango/shim.h"
#include <librsvg/rsvg.h>
