// What Swift's embedded runtime needs and wasi-libc lacks, or would ask an operating system for.
#include <stddef.h>

double strtod(const char *text, char **end);

// The seed of hash tables. A page runs only its own scenes, so it need not be secret.
void arc4random_buf(void *bytes, size_t count) { __builtin_memset(bytes, 0x5A, count); }

unsigned long __stack_chk_guard = 0x4C616D69;
void __stack_chk_fail(void) { __builtin_trap(); }

const char *_swift_stdlib_strtod_clocale(const char *text, double *result) {
    char *end;
    *result = strtod(text, &end);
    return end;
}

// Only a failed precondition prints, and the page reports the trap that follows.
int putchar(int character) { return character; }
