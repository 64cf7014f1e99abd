// The C library's maths functions. They are declared here, because a WebAssembly build has no system headers.

double sin(double);
double cos(double);
double tan(double);
double asin(double);
double acos(double);
double atan(double);
double tanh(double);
double exp(double);
double exp2(double);
double expm1(double);
double log(double);
double log2(double);
double log10(double);
double log1p(double);
double cbrt(double);
double erf(double);
double erfc(double);
double pow(double, double);
double atan2(double, double);
double hypot(double, double);
double fmod(double, double);
