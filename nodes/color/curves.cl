/// Curves
/// Sends the tones from 0 to 1 through a smooth curve, which never overshoots its points and is
/// level beyond them. Each list is pairs of a tone and what it becomes, in any order. A channel's
/// own curve comes before the shared one.
/// @param points [0, 0, 1, 1] range(0, 1) "The curve for all three channels"
/// @param red [0, 0, 1, 1] range(0, 1) "The curve for red"
/// @param green [0, 0, 1, 1] range(0, 1) "The curve for green"
/// @param blue [0, 0, 1, 1] range(0, 1) "The curve for blue"
/// @require points.length % 2 + red.length % 2 + green.length % 2 + blue.length % 2 == 0
///   "a curve takes two numbers for each point"
/// @table tones 3 * 4097
/// @example points=[0, 0, 0.25, 0.15, 0.75, 0.85, 1, 1]
/// @keywords tone curve, s-curve, contrast, spline
/// @keeps opaque

#define STEPS 4096

float tone_at(Table points, int point)
{
  return entry(points, 2 * point);
}

float result_at(Table points, int point)
{
  return entry(points, 2 * point + 1);
}

// The point nearest to a tone on its left (side -1) or right (side 1), or -1 if there is none.
int find_neighbor(Table points, float tone, float side, bool may_touch)
{
  int best = -1;
  float least = INFINITY;
  for (int i = 0; i < points.length / 2; i++) {
    float away = (tone_at(points, i) - tone) * side;
    if ((may_touch ? away >= 0.0f : away > 0.0f) && away < least) {
      best = i;
      least = away;
    }
  }
  return best;
}

// The slope at the end of a segment, given its own width and mean slope: Fritsch and Butland's.
float slope_at(Table points, int end, float side, float width, float slope)
{
  int next = find_neighbor(points, tone_at(points, end), side, false);
  if (next < 0)
    return slope;
  float run = tone_at(points, next) - tone_at(points, end);
  float other = (result_at(points, next) - result_at(points, end)) / run;
  float own_weight = width + 2.0f * fabs(run), other_weight = 2.0f * width + fabs(run);
  if (slope * other <= 0.0f)
    return 0.0f;
  return (own_weight + other_weight) / (own_weight / slope + other_weight / other);
}

float follow(Table points, float tone)
{
  int left = find_neighbor(points, tone, -1.0f, true);
  int right = find_neighbor(points, tone, 1.0f, false);
  if (left < 0 || right < 0)
    return left == right ? tone : result_at(points, max(left, right));

  float width = tone_at(points, right) - tone_at(points, left);
  float slope = (result_at(points, right) - result_at(points, left)) / width;
  float start = slope_at(points, left, -1.0f, width, slope) - slope;
  float end = slope_at(points, right, 1.0f, width, slope) - slope;
  float t = (tone - tone_at(points, left)) / width;
  return result_at(points, left) + width * t * (slope + (1.0f - t) * lerp(start, -end, t));
}

float tones_entry(int i, Table points, Table red, Table green, Table blue)
{
  int channel = i / (STEPS + 1);
  Table own = channel == 0 ? red : channel == 1 ? green : blue;
  return follow(points, follow(own, (float)(i % (STEPS + 1)) / STEPS));
}

float look_up(Table tones, int channel, float c)
{
  float at = saturate(c) * STEPS;
  int before = channel * (STEPS + 1) + (int)at;
  return lerp(entry(tones, before), entry(tones, before + 1), at - (float)(int)at);
}

Pixel curves(Pixel image, Table tones)
{
  return rgba(look_up(tones, 0, image.r), look_up(tones, 1, image.g), look_up(tones, 2, image.b),
              image.a);
}
