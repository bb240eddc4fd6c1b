/// Sum Similarity
/// Adds up SSIM, from the local means of similarity_terms, over the windows that lie inside the
/// picture. Where the picture is smaller than a window, the middle ones count.
/// @param margin 5 range(0, 64) "The radius of a window"
/// @let margin_x = min(margin, floor((means.width - 1) / 2))
/// @let margin_y = min(margin, floor((means.height - 1) / 2))
/// @reduce sum
/// @numbers total windows
Pixel sum_similarity(Pixel means, Here here, float margin_x, float margin_y)
{
  const float c1 = 0.01f * 0.01f, c2 = 0.03f * 0.03f;
  float squares = means.r * means.r + means.g * means.g;
  float gap = (means.r - means.g) * (means.r - means.g);
  float brightness = 1.0f - gap / (squares + c1);
  float structure = 1.0f - (means.a - gap) / (fmax(means.b - squares, 0.0f) + c2);
  bool inside =
      fmin(here.x, here.width - here.x) > margin_x && fmin(here.y, here.height - here.y) > margin_y;
  return only_if(inside && is_finite(brightness * structure),
                 rgba(brightness * structure, 1.0f, 0.0f, 0.0f));
}
