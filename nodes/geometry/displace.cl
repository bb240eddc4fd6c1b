/// Displace
/// Takes each pixel from a little way off, as a map says: red looks to the right, and green down.
/// @input map "Nothing moves where it is neutral or transparent"
/// @param x 20 slider(-200, 200) unit(px) "How far a red of 1 more than neutral looks"
/// @param y x slider(-200, 200) unit(px) "The same for green; by default as for red"
/// @param neutral 0.5 slider(0, 1) "The value that moves nothing. For a map in pixels, make it 0, and x and y 1"
/// @example x=12
/// @keywords distort, ripple, warp, glass, heat haze, flow
/// @keeps-first gray
Pixel displace(Image image, Pixel map, Here here, float x, float y, float neutral)
{
  return sample(image, here.x + (map.r - neutral) * map.a * x,
                here.y + (map.g - neutral) * map.a * y);
}
