/// Shape
/// Draws an ellipse or a rectangle with smooth edges, to lay over a picture or to use as a mask.
/// @param kind "ellipse" choices("ellipse", "rectangle") "What to draw"
/// @param width 200 range(0.01, 1048576) slider(1, 2000) unit(px) "Its width"
/// @param height width range(0.01, 1048576) slider(1, 2000) unit(px) "Its height; by default its width"
/// @param x 0 slider(-1000, 1000) unit(px) "Its center, to the right of the origin"
/// @param y 0 slider(-1000, 1000) unit(px) "Its center, below the origin"
/// @param origin "center" choices("center", "top-left") "The place in the picture that x and y count from"
/// @param angle 0 slider(-180, 180) unit(deg) "Clockwise"
/// @param rounding 0 range(0, 65536) slider(0, 200) unit(px) "The radius of a rectangle's corners"
/// @param outline 0 range(0, 65536) slider(0, 50) unit(px) "Draws only a rim this wide; 0 fills the shape"
/// @param softness 0 range(0, 65536) slider(0, 200) unit(px) "The width of the edge"
/// @param color [1, 1, 1] slider(0, 1) "The shape's color"
/// @param background [0, 0, 0, 0] slider(0, 1) "The color around it"
/// @let cosine = cos(radians(angle))
/// @let sine = sin(radians(angle))
/// @let corner = min(rounding, width / 2, height / 2)
/// @let band = max(softness, 1)
/// @opaque-if color.alpha == 1 && background.alpha == 1
/// @example kind="rectangle", width=48, height=24, rounding=8
/// @keywords circle, ellipse, rectangle, box, square, ring, line, marker, mask, draw

// Distances to the edge are negative inside; a and b are half the sides. This one is exact for a
// circle, and for an ellipse near its edge.
float from_ellipse(float u, float v, float a, float b)
{
  float level = hypot(u / a, v / b), slope = hypot(u / (a * a), v / (b * b));
  return slope > 0.0f ? level * (level - 1.0f) / slope : -fmin(a, b);
}

float from_rectangle(float u, float v, float a, float b, float corner)
{
  u = fabs(u) - a + corner, v = fabs(v) - b + corner;
  return hypot(fmax(u, 0.0f), fmax(v, 0.0f)) + fmin(fmax(u, v), 0.0f) - corner;
}

Pixel shape(Here here, int kind, float width, float height, float x, float y, int origin,
            float outline, Color color, Color background, float cosine, float sine, float corner,
            float band)
{
  float centered = origin == ORIGIN_CENTER ? 0.5f : 0.0f;
  float dx = here.x - centered * here.width - x, dy = here.y - centered * here.height - y;
  float u = cosine * dx + sine * dy, v = cosine * dy - sine * dx;
  float outside = kind == KIND_ELLIPSE ? from_ellipse(u, v, 0.5f * width, 0.5f * height)
                                       : from_rectangle(u, v, 0.5f * width, 0.5f * height, corner);
  float hole = outline > 0.0f ? soft_rise(0.5f * band - outside - outline, band) : 0.0f;
  return cross_fade(background, color, soft_rise(0.5f * band - outside, band) - hole);
}
