/// Text
/// Writes plain text in any script on a transparent picture, to blend over another. Each {} in it
/// shows a number, which can be a measurement, the time or the frame.
/// @param text "Text" lettering "What to write. \\n starts a line, and each {} shows the next value"
/// @param value 0 or_empty slider(-100, 100) "The number for the first {}. An empty measurement shows a dash"
/// @param decimals 2 range(0, 6) "Digits after the point"
/// @param font "Sans" "A family and styles, as in Serif Bold Italic"
/// @param size 48 range(1, 1000) slider(8, 200) unit(px) "The size of the font"
/// @param color [1, 1, 1] slider(0, 1) "The color of the letters"
/// @param x 0 slider(-1000, 2000) unit(px) "Inward from the left or right edge; from the middle, to the right"
/// @param y 0 slider(-1000, 2000) unit(px) "Inward from the top or bottom edge; from the middle, downward"
/// @param align "left" choices("left", "center", "right") "How several lines line up with each other"
/// @param anchor "top-left" choices("top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right") "Where the text and the picture line up"
/// @param digits 1 range(1, 18) slider(1, 8) "The least number of digits before the point; zeros fill up"
/// @param value2 0 or_empty slider(-100, 100) "The number for the second {}"
/// @param value3 0 or_empty slider(-100, 100) "The number for the third {}"
/// @param value4 0 or_empty slider(-100, 100) "The number for the fourth {}"
/// @table layout 6 + 3 * (9 + 4 * (20 + decimals))
/// @example text="Frame {}", value=frame, decimals=0, size=14
/// @keywords title, caption, label, font, write, number, counter, timestamp, annotate, drawtext

// The host draws the fixed pieces of the text, and the symbols of numbers, as stamps. Once a frame
// the layout lists which of them go where, so that a measurement never leaves the device.

// Where things lie in `text`, and in each of its items and stamps.
#define TEXT_HEIGHT 0
#define ITEM_COUNT 1
#define ITEMS 2
#define STAMPS 41
#define ROW 0
#define BASELINE 1
#define CONTENT 2
#define ADVANCE 0
#define LEFT 1
#define TOP 2
#define WIDTH 3
#define HEIGHT 4
#define FIRST_PIXEL 5

// The stamps after those of the ten digits.
#define MINUS 10
#define POINT 11
#define DASH 12
#define ENDLESS 13

// The layout starts with these, and goes on with a stamp, its left and its top for each mark.
#define MARK_COUNT 0
#define BLOCK_WIDTH 1
#define INK_LEFT 2
#define INK_TOP 3
#define INK_RIGHT 4
#define INK_BOTTOM 5
#define MARKS 6

int of_item(Table text, int item, int field)
{
  return (int)entry(text, ITEMS + 3 * item + field);
}

int of_stamp(Table text, int stamp, int field)
{
  return (int)entry(text, STAMPS + 6 * stamp + field);
}

typedef struct {
  float values[4];
  int digits, decimals;
} Numbers;

// The stamps of an item, from right to left.
typedef struct {
  uchar stamps[26];
  int length;
} Word;

void spell_number(Word *word, float value, int digits, int decimals)
{
  float scale = 1.0f, size = fabs(value);
  for (int i = 0; i < decimals; i++)
    scale *= 10.0f;
  if (size < 1e18f) {
    int part = (int)round((size - floor(size)) * scale);
    ulong whole = (ulong)size + (part == (int)scale);
    value = whole > 0 || part > 0 ? value : 0.0f;
    for (int i = 0; i < decimals; i++, part /= 10)
      word->stamps[word->length++] = part % 10;
    if (decimals > 0)
      word->stamps[word->length++] = POINT;
    for (int i = 0; i < digits || whole > 0; i++, whole /= 10)
      word->stamps[word->length++] = whole % 10;
  } else {
    word->stamps[word->length++] = isnan(value) ? DASH : ENDLESS;
  }
  if (value < 0.0f)
    word->stamps[word->length++] = MINUS;
}

void spell(Word *word, Table text, int item, const Numbers *numbers)
{
  int content = of_item(text, item, CONTENT);
  word->length = 0;
  if (content >= 0)
    word->stamps[word->length++] = content;
  else
    spell_number(word, numbers->values[-1 - content], numbers->digits, numbers->decimals);
}

int word_width(Table text, const Word *word)
{
  int width = 0;
  for (int i = 0; i < word->length; i++)
    width += of_stamp(text, word->stamps[i], ADVANCE);
  return width;
}

float layout_entry(int i, Table text, float value, float value2, float value3, float value4,
                   int digits, int decimals, int align)
{
  Numbers numbers = {{value, value2, value3, value4}, digits, decimals};
  int count = (int)entry(text, ITEM_COUNT), row_widths[5] = {0}, pens[5] = {0};
  int head[MARKS] = {0}, mark[3] = {0};
  Word word; // filled through a pointer, as Oclgrind cannot run a function that returns one
  for (int item = 0; item < count; item++) {
    int row = of_item(text, item, ROW);
    spell(&word, text, item, &numbers);
    row_widths[row] += word_width(text, &word);
    head[BLOCK_WIDTH] = max(head[BLOCK_WIDTH], row_widths[row]);
  }
  for (int item = 0; item < count; item++) {
    int row = of_item(text, item, ROW), indent = (head[BLOCK_WIDTH] - row_widths[row]) * align / 2;
    spell(&word, text, item, &numbers);
    for (int k = word.length - 1; k >= 0; k--) {
      int stamp = word.stamps[k], left = indent + pens[row] + of_stamp(text, stamp, LEFT);
      int top = of_item(text, item, BASELINE) + of_stamp(text, stamp, TOP);
      pens[row] += of_stamp(text, stamp, ADVANCE);
      head[INK_LEFT] = min(head[INK_LEFT], left);
      head[INK_TOP] = min(head[INK_TOP], top);
      head[INK_RIGHT] = max(head[INK_RIGHT], left + of_stamp(text, stamp, WIDTH));
      head[INK_BOTTOM] = max(head[INK_BOTTOM], top + of_stamp(text, stamp, HEIGHT));
      if (head[MARK_COUNT]++ == (i - MARKS) / 3)
        mark[0] = stamp, mark[1] = left, mark[2] = top;
    }
  }
  return (float)(i < MARKS ? head[i] : mark[(i - MARKS) % 3]);
}

float coverage(Table text, Table layout, int x, int y)
{
  float sum = 0.0f;
  for (int at = MARKS; at < MARKS + 3 * (int)entry(layout, MARK_COUNT); at += 3) {
    int stamp = (int)entry(layout, at), width = of_stamp(text, stamp, WIDTH);
    int u = x - (int)entry(layout, at + 1), v = y - (int)entry(layout, at + 2);
    if (u >= 0 && u < width && v >= 0 && v < of_stamp(text, stamp, HEIGHT))
      sum += entry(text, of_stamp(text, stamp, FIRST_PIXEL) + v * width + u);
  }
  return fmin(sum, 1.0f);
}

// Where the text starts on one axis; `side` is 0 at the near edge, 1 in the middle, 2 at the far.
float start(float room, int side, float inward)
{
  return floor(0.5f * (float)side * room) + floor((side == 2 ? -inward : inward) + 0.5f);
}

Pixel text(Here here, Table text, Table layout, Color color, float x, float y, int anchor)
{
  float u = here.x - start(here.width - entry(layout, BLOCK_WIDTH), anchor % 3, x);
  float v = here.y - start(here.height - entry(text, TEXT_HEIGHT), anchor / 3, y);
  float covered = 0.0f;
  if (v > entry(layout, INK_TOP) && v < entry(layout, INK_BOTTOM) && u > entry(layout, INK_LEFT) &&
      u < entry(layout, INK_RIGHT))
    covered = coverage(text, layout, (int)floor(u), (int)floor(v));
  return covered > 0.0f ? rgba(color.r, color.g, color.b, color.a * covered) : transparent();
}
