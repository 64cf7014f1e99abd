// The functions that the page gives the player. `player.js` defines them.
#pragma once

#define HOST(name) __attribute__((import_module("host"), import_name(#name))) host_##name

// A bitmap's pixels are RGBA, and its stride is in pixels. The host writes them with straight alpha.
typedef struct {
    void *pixels;
    int width, height, stride;
} HostBitmap;

void HOST(drawImage)(int number, double x, double y, double width, double height, const HostBitmap *bitmap);
// A font is written as JSON.
double HOST(measureText)(const char *text, const char *font);
void HOST(drawText)(const char *text, const char *font, double x, double y, const HostBitmap *bitmap);
// Shows a part of a frame.
void HOST(present)(const HostBitmap *bitmap, int left, int top, int width, int height);
// Hands over the JSON that the page has asked for.
void HOST(answer)(const char *json);
