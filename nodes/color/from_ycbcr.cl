/// From YCbCr
/// Makes a color of the luma and the blue and red color differences in the red, green and blue
/// channels. All run from 0 to 1, and a gray has differences of 0.5.
/// @param standard "bt709" choices("bt709", "bt601", "bt2020")
///   "Whose luma weights to use: those of HD video, of JPEG and SD video, or of UHD video"
/// @let kr = standard == "bt709" ? 0.2126 : standard == "bt601" ? 0.299 : 0.2627
/// @let kb = standard == "bt709" ? 0.0722 : standard == "bt601" ? 0.114 : 0.0593
/// @example standard="bt601"
/// @keywords YUV, luma, chroma, color space, convert
/// @affine
/// @keeps opaque
Pixel from_ycbcr(Pixel image, float kr, float kb)
{
  float y = image.r;
  float blue = (image.g - 0.5f) * (2.0f - 2.0f * kb), red = (image.b - 0.5f) * (2.0f - 2.0f * kr);
  return rgba(y + red, y - (kr * red + kb * blue) * (1.0f / (1.0f - kr - kb)), y + blue, image.a);
}
