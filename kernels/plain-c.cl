// What C programmers expect and OpenCL lacks. In a user's node, a call of NAME() becomes
// plain_NAME() wherever one is defined here.

typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;

// clang-format off

// OpenCL's takes no float, and gives an unsigned number.
#define plain_abs(x) _Generic((x) + 0, int: (int)abs((int)(x)), uint: (int)abs((int)(x)), \
                              long: (long)abs((long)(x)), default: fabs((float)(x)))

// For a call such as max(x, 0). A ?: gives its operands one type, and evaluates only one.
#define plain_max(a, b) max(1 ? (a) : (b), 0 ? (a) : (b))
#define plain_min(a, b) min(1 ? (a) : (b), 0 ? (a) : (b))
#define plain_clamp(x, low, high) plain_min(plain_max(x, low), high)

// OpenCL's own cannot choose between float and double for an int, as in sqrt(dx * dx + dy * dy).
INLINE float plain_acos(float a) { return acos(a); }
INLINE float plain_asin(float a) { return asin(a); }
INLINE float plain_atan(float a) { return atan(a); }
INLINE float plain_cbrt(float a) { return cbrt(a); }
INLINE float plain_ceil(float a) { return ceil(a); }
INLINE float plain_cos(float a) { return cos(a); }
INLINE float plain_cosh(float a) { return cosh(a); }
INLINE float plain_exp(float a) { return exp(a); }
INLINE float plain_exp2(float a) { return exp2(a); }
INLINE float plain_fabs(float a) { return fabs(a); }
INLINE float plain_floor(float a) { return floor(a); }
INLINE float plain_log(float a) { return log(a); }
INLINE float plain_log10(float a) { return log10(a); }
INLINE float plain_log2(float a) { return log2(a); }
INLINE float plain_rint(float a) { return rint(a); }
INLINE float plain_round(float a) { return round(a); }
INLINE float plain_sin(float a) { return sin(a); }
INLINE float plain_sinh(float a) { return sinh(a); }
INLINE float plain_sqrt(float a) { return sqrt(a); }
INLINE float plain_tan(float a) { return tan(a); }
INLINE float plain_tanh(float a) { return tanh(a); }
INLINE float plain_trunc(float a) { return trunc(a); }
INLINE float plain_atan2(float a, float b) { return atan2(a, b); }
INLINE float plain_fmax(float a, float b) { return fmax(a, b); }
INLINE float plain_fmin(float a, float b) { return fmin(a, b); }
INLINE float plain_fmod(float a, float b) { return fmod(a, b); }
INLINE float plain_step(float a, float b) { return step(a, b); }
INLINE float plain_mix(float a, float b, float c) { return mix(a, b, c); }
INLINE float plain_smoothstep(float a, float b, float c) { return smoothstep(a, b, c); }
// clang-format on
