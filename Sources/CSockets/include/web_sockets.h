#pragma once
#include <libwebsockets.h>
#include <stdbool.h>

#define LAMINA_SOCKET_CALLS(EACH)                                                                                      \
    EACH(set_log_level) EACH(create_context) EACH(create_vhost) EACH(context_destroy) EACH(get_vhost_listen_port)      \
    EACH(service) EACH(cancel_service) EACH(get_protocol) EACH(hdr_total_length) EACH(hdr_copy) EACH(write)            \
    EACH(callback_on_writable) EACH(is_final_fragment) EACH(close_reason) EACH(set_timeout)

/// The functions of libwebsockets, without their `lws_`.
struct lamina_sockets {
#define LAMINA_FIELD(name) __typeof__(lws_##name) *_Nonnull name;
    LAMINA_SOCKET_CALLS(LAMINA_FIELD)
};

/// How many bytes `lws_write` needs free before a message.
static const int lamina_socket_padding = LWS_PRE;

/// Null if the library is missing. It is loaded only now, as it brings OpenSSL, which would slow down every start.
const struct lamina_sockets *_Nullable lamina_load_sockets(void);
