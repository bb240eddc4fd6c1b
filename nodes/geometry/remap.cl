/// Remap
/// Takes each pixel from the place that a map names: red is x, and green is y. The map that changes
/// nothing is the one that `coordinates` makes. Read a map file with raw=true.
/// @input map "Gives the size, and hides the result where it is transparent"
/// @param units "fraction" choices("fraction", "pixels") "0 to 1 from edge to edge, or pixels, where the first center is 0.5"
/// @let scale_x = units == "fraction" ? image.width : 1
/// @let scale_y = units == "fraction" ? image.height : 1
/// @size map.width, map.height
/// @example units="fraction"
/// @keywords st map, uv map, warp, lookup
/// @keeps-first gray
Pixel remap(Image image, Pixel map, float scale_x, float scale_y)
{
  Pixel p = sample(image, map.r * scale_x, map.g * scale_y);
  return rgba(p.r, p.g, p.b, p.a * map.a);
}
