/// Lift, Gamma, Gain
/// Grades the shadows, middle tones and highlights, each with a number for red, green and blue.
/// Results below 0 are clipped.
/// @param lift [0, 0, 0] range(-1, 1) slider(-0.3, 0.3) "Raises black, leaving white where it is"
/// @param gamma [1, 1, 1] range(0.01, 100) slider(0.4, 2.5) "Above 1 lightens the middle tones"
/// @param gain [1, 1, 1] range(0, 100) slider(0, 2) "Scales the tones, which moves white most"
/// @example lift=[0, 0.02, 0.08], gain=[1.1, 1, 0.9]
/// @keywords color wheels, grade, three-way, color balance, split toning
/// @keeps opaque

float grade(float c, float lift, float gamma, float gain)
{
  return power(gain * lerp(lift, 1.0f, c), 1.0f / gamma);
}

Pixel lift_gamma_gain(Pixel image, const float lift[3], const float gamma[3], const float gain[3])
{
  return rgba(grade(image.r, lift[0], gamma[0], gain[0]),
              grade(image.g, lift[1], gamma[1], gain[1]),
              grade(image.b, lift[2], gamma[2], gain[2]), image.a);
}
