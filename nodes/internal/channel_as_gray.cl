/// Channel as Gray
/// Shows one channel as an opaque gray picture.
/// @param channel "r" choices("r", "g", "b", "a") "Which one"
/// @makes opaque gray
Pixel channel_as_gray(Pixel image, int channel)
{
  float value = channel_by_number(image, channel);
  return rgba(value, value, value, 1.0f);
}
