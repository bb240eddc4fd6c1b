/// Corner Score
/// The measure of Harris and Stephens, from averaged gradient_products, with the image's alpha.
/// @param k 0.04
/// @keeps-first opaque
/// @makes gray
Pixel corner_score(Pixel image, Pixel tensor, float k)
{
  float trace = tensor.r + tensor.g;
  float score = tensor.r * tensor.g - tensor.b * tensor.b - k * trace * trace;
  return rgba(score, score, score, image.a);
}
