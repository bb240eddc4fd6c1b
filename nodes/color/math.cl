/// Math
/// Does arithmetic on red, green and blue, with a number or with another picture. Nothing is
/// clamped, and the first picture's alpha is kept. Dividing by 0 gives 0, as does a power, root or
/// logarithm of what is not above 0. A comparison gives 1 or 0.
/// @input image "The first operand, which gives the size"
/// @input other optional "Times value, the second operand. Without it, value alone is"
/// @param operation "add" choices("add", "subtract", "multiply", "divide", "difference", "min",
///   "max", "power", "greater", "less", "abs", "sqrt", "log", "exp")
///   "The last four use the first operand only"
/// @param value 1 slider(-2, 2) "The second operand, or the weight of the other picture"
/// @example operation="power", value=2
/// @keywords arithmetic, calculator, add, subtract, multiply, divide, ratio, minimum, maximum
/// @keeps-first opaque
/// @keeps gray

float calculate(float a, float b, int operation)
{
  switch (operation) {
  case OPERATION_ADD:
    return a + b;
  case OPERATION_SUBTRACT:
    return minus(a, b);
  case OPERATION_MULTIPLY:
    return a * b;
  case OPERATION_DIVIDE:
    return b != 0.0f ? a / b : 0.0f;
  case OPERATION_DIFFERENCE:
    return fabs(minus(a, b));
  case OPERATION_MIN:
    return fmin(a, b);
  case OPERATION_MAX:
    return fmax(a, b);
  case OPERATION_POWER:
    return power(a, b);
  case OPERATION_GREATER:
    return a > b ? 1.0f : 0.0f;
  case OPERATION_LESS:
    return a < b ? 1.0f : 0.0f;
  case OPERATION_ABS:
    return fabs(a);
  case OPERATION_SQRT:
    return sqrt(fmax(a, 0.0f));
  case OPERATION_LOG:
    return a > 0.0f ? log(a) : 0.0f;
  default:
    return exp(a);
  }
}

Pixel math(Pixel image, Pixel other, int operation, float value)
{
  return rgba(calculate(image.r, other.r * value, operation),
              calculate(image.g, other.g * value, operation),
              calculate(image.b, other.b * value, operation), image.a);
}
