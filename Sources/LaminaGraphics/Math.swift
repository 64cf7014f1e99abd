// Every module takes `sin`, `exp` and the like from here, so none has to name a platform's C library.
@_exported import CMath
