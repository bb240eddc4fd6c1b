/// Checker
/// Draws a checkerboard, starting at the top left.
/// @param size 32 integer range(1, 65536) slider(1, 256) unit(px) "The side of a square"
/// @param first [1, 1, 1] slider(0, 1) "The color of the top left square"
/// @param second [0, 0, 0] slider(0, 1) "The color of its neighbors"
/// @let step = 1 / size
/// @opaque-if first.alpha == 1 && second.alpha == 1
/// @example size=16
/// @keywords checkerboard, chessboard, squares, test pattern
Pixel checker(Here here, Color first, Color second, float step)
{
  return ((int)(here.x * step) + (int)(here.y * step)) & 1 ? second : first;
}
