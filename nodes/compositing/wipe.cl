/// Wipe
/// Uncovers another picture behind a straight edge that moves across the first.
/// @input image "Shown at 0, and gives the size"
/// @input other "Shown at 1"
/// @param progress 0.5 range(0, 1) "How far the edge has come"
/// @param angle 0 slider(-180, 180) unit(deg) "Where it is heading: 0 is to the right, 90 is down"
/// @param softness 0 range(0, 65536) slider(0, 500) unit(px) "The width of the edge"
/// @let cosine = cos(radians(angle))
/// @let sine = sin(radians(angle))
/// @let band = max(softness, 1)
/// @let edge = (progress - 0.5) * (abs(cosine) * image.width + abs(sine) * image.height + band - 1)
/// @example progress=0.5, angle=20, softness=8
/// @keywords transition, split screen, before and after, reveal
/// @keeps opaque gray
Pixel wipe(Pixel image, Pixel other, Here here, float cosine, float sine, float band, float edge)
{
  float along = (here.x - 0.5f * here.width) * cosine + (here.y - 0.5f * here.height) * sine;
  return cross_fade(image, other, soft_rise(edge - along + 0.5f * band, band));
}
