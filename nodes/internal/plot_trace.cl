/// Plot Trace
/// Draws a grid of counts, which come row after row. A count of 1 / `weight` is half as bright as
/// white, and none reaches it.
/// @param columns 256 range(1, 2048)
/// @param weight 1
/// @param width 256 integer range(1, 2048)
/// @param height 128 integer range(1, 1024)
/// @size width, height
/// @makes opaque

float glow(float amount)
{
  return amount / (1.0f + amount);
}

Pixel plot_trace(Image counts, Here here, int columns, float weight)
{
  int column = (int)here.x * columns / (int)here.width;
  Pixel count = fetch(counts, (int)here.y * columns + column, 0);
  return rgba(glow(count.r * weight), glow(count.g * weight), glow(count.b * weight), 1.0f);
}
