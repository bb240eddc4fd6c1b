/// Coordinates
/// Gives each pixel its own position: red is x, and green is y. Change it with other nodes and hand
/// it to remap, and you have a warp of your own.
/// @param units "fraction" choices("fraction", "pixels") "0 to 1 from edge to edge, or pixels, where the first center is 0.5"
/// @example units="fraction"
/// @keywords uv, st map, position, identity map, meshgrid
/// @makes opaque
Pixel coordinates(Here here, int units)
{
  if (units == UNITS_PIXELS)
    return rgba(here.x, here.y, 0.0f, 1.0f);
  return rgba(here.x / here.width, here.y / here.height, 0.0f, 1.0f);
}
