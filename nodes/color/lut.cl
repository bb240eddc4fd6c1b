/// Look-up Table
/// Applies a color grade from a .cube file: a 1D table, a 3D table, or both. The 3D table is
/// interpolated tetrahedrally. A color outside a table's range takes the nearest one inside.
/// @param file "" file(cube) "The .cube file, relative to the graph. With none, nothing changes"
/// @example file="look.cube"
/// @keywords LUT, cube, grade, look, film emulation
/// @keeps opaque

// Where the parts of a file start among its floats.
#define CURVE 0
#define CUBE 7
#define ROWS 14

// A place on one axis of a table: the point before it, and how far it is toward the next.
typedef struct {
  int point;
  float past;
} Place;

Place locate(Table file, int part, int channel, float c)
{
  float last = entry(file, part) - 1.0f;
  float at = (c - entry(file, part + 1 + channel)) * entry(file, part + 4 + channel);
  at = fmin(fmax(at, 0.0f), last);
  Place place;
  place.point = (int)fmin(at, last - 1.0f);
  place.past = at - (float)place.point;
  return place;
}

float through_curve(Table file, int channel, float c)
{
  Place place = locate(file, CURVE, channel, c);
  int at = ROWS + 3 * place.point + channel;
  return lerp(entry(file, at), entry(file, at + 3), place.past);
}

Pixel add_corner(Pixel sum, Table file, int at, float weight)
{
  Pixel corner = rgba(entry(file, at), entry(file, at + 1), entry(file, at + 2), 0.0f);
  return add_weighted(sum, corner, weight);
}

// Goes from the darkest corner of a cell to the lightest, along the axis that is farthest past
// first and the one that is least past last.
Pixel through_cube(Table file, Pixel p)
{
  Place r = locate(file, CUBE, 0, p.r), g = locate(file, CUBE, 1, p.g);
  Place b = locate(file, CUBE, 2, p.b);
  int side = (int)entry(file, CUBE), red = 3, green = red * side, blue = green * side;
  int first = ROWS + 3 * (int)entry(file, CURVE) + r.point * red + g.point * green + b.point * blue;
  int last = first + red + green + blue;

  float high = fmax(r.past, g.past), low = fmin(r.past, g.past);
  float most = fmax(high, b.past), least = fmin(low, b.past),
        middle = fmax(low, fmin(high, b.past));
  int second = first + (b.past > high ? blue : r.past > g.past ? red : green);
  int third = last - (b.past < low ? blue : r.past > g.past ? green : red);

  Pixel sum = add_corner(rgba(0.0f, 0.0f, 0.0f, 0.0f), file, first, 1.0f - most);
  sum = add_corner(sum, file, second, most - middle);
  sum = add_corner(sum, file, third, middle - least);
  sum = add_corner(sum, file, last, least);
  return rgba(sum.r, sum.g, sum.b, p.a);
}

Pixel lut(Pixel image, Table file)
{
  if (entry(file, CURVE) > 0.0f)
    image = rgba(through_curve(file, 0, image.r), through_curve(file, 1, image.g),
                 through_curve(file, 2, image.b), image.a);
  if (entry(file, CUBE) > 0.0f)
    image = through_cube(file, image);
  return image;
}
