/// Gray Gradient
/// Sobel's gradient of a gray picture, where a step from 0 to 1 gives 1. Red is its part to the
/// right, green its part downward, and blue its magnitude.
/// @reach 1
/// @makes opaque
Pixel gray_gradient(Image gray)
{
  float falling = near(gray, 1, 1).r - near(gray, -1, -1).r;
  float rising = near(gray, 1, -1).r - near(gray, -1, 1).r;
  float gx = 0.25f * (falling + rising) + 0.5f * (near(gray, 1, 0).r - near(gray, -1, 0).r);
  float gy = 0.25f * (falling - rising) + 0.5f * (near(gray, 0, 1).r - near(gray, 0, -1).r);
  return rgba(gx, gy, sqrt(gx * gx + gy * gy), 1.0f);
}
