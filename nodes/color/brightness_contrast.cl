/// Brightness and Contrast
/// Stretches values away from middle gray, then shifts them.
/// @param brightness 0 range(-100, 100) slider(-1, 1) "Added to every channel"
/// @param contrast 1 range(-1000, 1000) slider(0, 3) "0 is flat gray, 1 is unchanged"
/// @let offset = 0.5 - 0.5 * contrast + brightness
/// @example brightness=0.05, contrast=1.3
/// @keywords lighten, darken, offset
/// @affine
/// @keeps opaque gray
Pixel brightness_contrast(Pixel image, float contrast, float offset)
{
  return rgba(image.r * contrast + offset, image.g * contrast + offset, image.b * contrast + offset,
              image.a);
}
