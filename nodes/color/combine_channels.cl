/// Combine Channels
/// Makes one picture of three or four gray ones. Of a colored one it takes the luma.
/// @input r "Becomes red, and gives the size"
/// @input g "Becomes green"
/// @input b "Becomes blue"
/// @input a optional "Becomes alpha. Without it, the result is opaque"
/// @keywords merge, join, planes, RGB
Pixel combine_channels(Pixel r, Pixel g, Pixel b, Pixel a)
{
  return rgba(luma(r), luma(g), luma(b), luma(a));
}
