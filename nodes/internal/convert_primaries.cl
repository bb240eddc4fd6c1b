/// Convert Primaries
/// Gives linear light in other primaries.
/// @param matrix [1, 0, 0, 0, 1, 0, 0, 0, 1]
/// @affine
/// @keeps opaque
Pixel convert_primaries(Pixel image, const float matrix[9])
{
  return rgba(matrix[0] * image.r + matrix[1] * image.g + matrix[2] * image.b,
              matrix[3] * image.r + matrix[4] * image.g + matrix[5] * image.b,
              matrix[6] * image.r + matrix[7] * image.g + matrix[8] * image.b, image.a);
}
