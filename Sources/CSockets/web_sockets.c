#include "web_sockets.h"

#include <dlfcn.h>
#include <stdio.h>

// The library's structures change with each minor version, so only the version of the header will do.
static bool matches_header(void *library) {
    __typeof__(lws_get_library_version) *version = dlsym(library, "lws_get_library_version");
    int major, minor;
    return version && sscanf(version(), "%d.%d", &major, &minor) == 2 && major == LWS_LIBRARY_VERSION_MAJOR &&
           minor == LWS_LIBRARY_VERSION_MINOR;
}

// The number in the file's name follows no rule and is in no header, so each installed file is asked for its version.
static void *open_library(void) {
    for (int number = 0; number < 100; number++) {
        char file[32];
        snprintf(file, sizeof file, "libwebsockets.so.%d", number);
        void *library = dlopen(file, RTLD_LAZY);
        if (!library) continue;
        if (matches_header(library)) return library;
        dlclose(library);
    }
    return NULL;
}

const struct lamina_sockets *lamina_load_sockets(void) {
    static struct lamina_sockets calls;
    void *library = open_library();
    if (!library) return NULL;
#define LAMINA_LOAD(name) \
    if (!(calls.name = dlsym(library, "lws_" #name))) return NULL;
    LAMINA_SOCKET_CALLS(LAMINA_LOAD)
    return &calls;
}
