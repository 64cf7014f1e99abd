#include "web_sockets.h"

#include <dlfcn.h>
#include <stdio.h>

_Static_assert(LWS_LIBRARY_VERSION_MAJOR == 4, "the library's file is named by the rule of version 4");

const struct lamina_sockets *lamina_load_sockets(void) {
    static struct lamina_sockets calls;
    char file[32];
    snprintf(file, sizeof file, "libwebsockets.so.%d", 16 + LWS_LIBRARY_VERSION_MINOR);
    void *library = dlopen(file, RTLD_LAZY);
    if (!library) return NULL;
#define LAMINA_LOAD(name) \
    if (!(calls.name = dlsym(library, "lws_" #name))) return NULL;
    LAMINA_SOCKET_CALLS(LAMINA_LOAD)
    return &calls;
}
