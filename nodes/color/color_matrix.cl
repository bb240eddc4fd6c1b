/// Color Matrix
/// Makes each channel a weighted sum of red, green and blue, plus an offset.
/// @param matrix [1, 0, 0, 0, 1, 0, 0, 0, 1] slider(-2, 2) "Three rows: the new red, green and blue"
/// @param offset [0, 0, 0] slider(-1, 1) "Added to red, green and blue afterwards"
/// @example matrix=[0.39, 0.77, 0.19, 0.35, 0.69, 0.17, 0.27, 0.53, 0.13]
/// @keywords channel mixer, sepia, tint
/// @affine
/// @keeps opaque
Pixel color_matrix(Pixel image, const float matrix[9], const float offset[3])
{
  return rgba(offset[0] + matrix[0] * image.r + matrix[1] * image.g + matrix[2] * image.b,
              offset[1] + matrix[3] * image.r + matrix[4] * image.g + matrix[5] * image.b,
              offset[2] + matrix[6] * image.r + matrix[7] * image.g + matrix[8] * image.b, image.a);
}
